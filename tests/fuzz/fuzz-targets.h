/* Every parser of ours, grouped by the input that it takes. The fuzzers and the test that replays
 * their findings run the same functions. */
#pragma once

#include "model/ac-blob.h"

typedef struct
{
  const char *name;
  void (*run) (GBytes *input);
  /* Adds valid inputs, made by our own code, as AcBlob. */
  void (*add_seeds) (GPtrArray *seeds);
} FuzzTarget;

/* Ends with an empty one. */
extern const FuzzTarget fuzz_targets[];

void fuzz_seed_archives (GPtrArray *seeds);
void fuzz_seed_addons (GPtrArray *seeds);
void fuzz_seed_pictures (GPtrArray *seeds);
void fuzz_seed_sheets (GPtrArray *seeds);
void fuzz_seed_palettes (GPtrArray *seeds);
void fuzz_seed_sounds (GPtrArray *seeds);
void fuzz_seed_texts (GPtrArray *seeds);
void fuzz_seed_definitions (GPtrArray *seeds);
void fuzz_seed_scripts (GPtrArray *seeds);
void fuzz_seed_maps (GPtrArray *seeds);
void fuzz_seed_models (GPtrArray *seeds);
void fuzz_seed_records (GPtrArray *seeds);
void fuzz_seed_releases (GPtrArray *seeds);
void fuzz_seed_state (GPtrArray *seeds);

/* In fuzz-editor.c. */
void fuzz_run_draft (GBytes *input);
void fuzz_seed_drafts (GPtrArray *seeds);
void fuzz_run_lsp (GBytes *input);
void fuzz_seed_lsp (GPtrArray *seeds);

/* The sample add-on, for its palette and lumps. Lent. */
AcStack *fuzz_get_stack (void);
/* Separates the names and contents in the input of the "addon" target. */
#define FUZZ_SEPARATOR "\f\f"
