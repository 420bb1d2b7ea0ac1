/* What bench-window does to one archive. */
#pragma once

/* The cell of a step that the archive has nothing for. */
#define BENCH_NOT_RUN "-"

/* Prints each step's name and figures, apart by tabs. With no `path` it times painting, and prints
 * a table. Returns an exit status. */
int bench_run_steps (char **argv, const char *path);
