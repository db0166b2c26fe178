/* The output function of SplitMix64. */
static uint64_t mix(uint64_t state, uint64_t value)
{
    uint64_t z = state + (value + 1) * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

/* Three random numbers for one update of one element. */
static const number *draw(number three[], uint64_t seed, uint32_t id, uint64_t steps, int turn)
{
    const uint64_t hash = mix(mix(mix(mix(seed, id), steps), (uint64_t)turn), 0);
    three[0] = fraction_of(hash);
    three[1] = fraction_of(mix(hash, 1));
    three[2] = fraction_of(mix(hash, 2));
    return three;
}
