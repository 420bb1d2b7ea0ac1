#pragma once

/* Starts an X server that ends with this process, and points GTK at it. */
void ls_test_start_display (void);
