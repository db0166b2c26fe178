"""Reading a compiled MuJoCo model into the tables that the kernels work on."""
