static number clamp(number x, number low, number high)
{
    return x < low ? low : x > high ? high : x;
}

/* Holds a reading or a command within -1 to 1. NaN becomes 0. */
static number unit(number x)
{
    return x >= 1 ? 1 : x <= -1 ? -1 : x < 1 ? x : 0;
}

/* Rounds towards zero, to so many binary places. */
static number cut(number x, int32_t bits)
{
    return ldexp(trunc(ldexp(x, (int)bits)), (int)-bits);
}

/* The value in a register that holds from -limit to one step below +limit. */
static number fixed_point(number x, int32_t bits, number limit)
{
    const number top = limit - ldexp(1, (int)-bits);
    return cut(clamp(x, -limit, top < limit ? top : limit * 0.9999999), bits);
}

/* A fraction of a count, rounded down. */
static int32_t share(number fraction, int32_t count)
{
    return (int32_t)(fraction * (number)count);
}

/* Scales a command from 0 in the first step to its full size after `length` steps. */
static number fade(number command, uint64_t steps, int32_t length)
{
    return steps >= (uint64_t)length ? command : command * (number)(int32_t)steps / (number)length;
}

/* A number from 0 to just below 1. */
static number fraction_of(uint64_t hash)
{
    const number x = ldexp((number)(hash >> 11), -53);
    return x < 1 ? x : 0.9999999;
}
