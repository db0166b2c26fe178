/* The output function of SplitMix64. */
static uint64_t mix(uint64_t state, uint64_t value)
{
    uint64_t z = state + (value + 1) * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

/* All that the random numbers of one update of one element depend on. */
typedef struct { uint64_t seed, steps; uint32_t id; int turn; } chance;
static number draw(chance of, int k)
{
    const uint64_t hash = mix(mix(mix(mix(of.seed, of.id), of.steps), (uint64_t)of.turn), 0);
    return fraction_of(k ? mix(hash, (uint64_t)k) : hash);
}
