/* The range is symmetric, so that a number can always be negated. */
static number saturate(int64_t x)
{
    return x > INT32_MAX ? INT32_MAX : x < -INT32_MAX ? -INT32_MAX : (number)x;
}

/* An exact product, with 32 binary places. The export has checked that each sum of them fits. */
static int64_t product(number a, number b)
{
    return (int64_t)a * b;
}

/* From 32 binary places to 16. Halves round away from zero, so mirrored signals stay mirrored. */
static number narrow(int64_t x)
{
    return saturate(x < 0 ? -((ONE / 2 - x) >> 16) : (ONE / 2 + x) >> 16);
}

static number add(number a, number b)
{
    return saturate((int64_t)a + b);
}

static number subtract(number a, number b)
{
    return saturate((int64_t)a - b);
}

static number multiply(number a, number b)
{
    return narrow(product(a, b));
}

static number divide(number a, number b)
{
    if (b == 0) return a > 0 ? INT32_MAX : a < 0 ? -INT32_MAX : 0;
    const int64_t twice = product(a, 2 * ONE) / b;
    return saturate((twice + (twice < 0 ? -1 : 1)) / 2);
}

static number clamp(number x, number low, number high)
{
    return x < low ? low : x > high ? high : x;
}

/* Holds a reading or a command within -1 to 1. */
static number unit(number x)
{
    return clamp(x, -ONE, ONE);
}

/* Within 0.000011 of tanh: three terms of the Taylor series around the nearest eighth. */
static number fixed_tanh(number x)
{
    static const int32_t table[51] = { /* tanh(k / 8), with 24 binary places */
        0, 2086297, 4109053, 6012239, 7753039, 9304639, 10656031, 11809576, 12777430, 13577819,
        14231838, 14761043, 15185868, 15524733, 15793661, 16006223, 16173699, 16305319,
        16408555, 16489403, 16552641, 16602058, 16640645, 16670758, 16694249, 16712566,
        16726845, 16737974, 16746646, 16753403, 16758668, 16762769, 16765964, 16768452,
        16770390, 16771900, 16773076, 16773991, 16774705, 16775260, 16775693, 16776030,
        16776292, 16776496, 16776656, 16776780, 16776876, 16776951, 16777010, 16777055, 16777091
    };
    if (x >= 50 * (ONE / 8)) return ONE;
    if (x <= -50 * (ONE / 8)) return -ONE;
    const int32_t size = x < 0 ? -x : x, k = (size + ONE / 16) / (ONE / 8);
    const int32_t d = size - k * (ONE / 8), t = table[k];
    const int32_t square = (int32_t)(product(t, t) >> 24);
    const int32_t bend = multiply(d, square - 256 * ONE / 3) - t;
    const int32_t factor = 256 * ONE + multiply(d, bend);
    const int32_t slope = (int32_t)(product(256 * ONE - square, factor) >> 24);
    const int32_t y = (t + multiply(d, slope) + 128) / 256;
    return x < 0 ? -y : y;
}

/* Rounds towards zero, to so many binary places. */
static number cut(number x, int32_t bits)
{
    return bits >= 16 ? x : x - x % (ONE >> bits);
}

/* The value in a register that holds from -limit to one step below +limit. */
static number fixed_point(number x, int32_t bits, int64_t limit)
{
    return cut(clamp(x, saturate(-limit), saturate(limit - (bits >= 16 ? 1 : ONE >> bits))), bits);
}

/* A fraction of a count, rounded down. */
static int32_t share(number fraction, int32_t count)
{
    return saturate(product(fraction, count) / ONE);
}

/* Scales a command from 0 in the first step to its full size after `length` steps. */
static number fade(number command, uint64_t steps, int32_t length)
{
    if (steps >= (uint64_t)length) return command;
    return saturate(product(command, (int32_t)steps) / length);
}

/* A number from 0 to just below 1. */
static number fraction_of(uint64_t hash)
{
    return (number)(hash >> 48);
}
