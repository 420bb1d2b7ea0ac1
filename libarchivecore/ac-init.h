#pragma once

/* Registers the built-in hooks and reads the plug-ins' manifests. Call it before anything else. */
void ac_init (void);
