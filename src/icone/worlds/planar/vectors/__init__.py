"""Computing on 16 trials at once, in kernels that read like scalar code."""
