"""Networks compiled to arrays, and the kernels that step them."""
