/* What an editor asks about a script or definition lump that is being typed. Places are byte
 * offsets into its text, and one past the end counts as the end. A draft is for one thread at a
 * time. Once its stack is prepared, only references and renaming read lumps. */
#pragma once

#include "game/ac-language.h"
#include "index/ac-skin-colors.h"
#include "script/ac-symbols.h"

#define AC_MAX_SUGGESTIONS 200
#define AC_MAX_FOUND_SYMBOLS 500

typedef struct AcDraft AcDraft;

/* Blocks: reads what the questions below need from each layer. After an edit, that is little. */
void ac_draft_prepare (const AcGame *game, AcStack *stack);

/* `text` stands in for the lump `id` of the stack's last layer, which may hold an older text or
 * lack the lump. With a NULL stack, only the text and the game's built-in names are known. Reads
 * nothing yet; keep it for as long as the text stays the same. */
AcDraft *ac_draft_new (const AcGame *game, AcStack *stack, AcId id, const AcLanguage *language,
                       GBytes *text);
void ac_draft_free (AcDraft *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcDraft, ac_draft_free)

/* A place in a lump. In the draft's own lump, the span is one of the draft's text. */
typedef struct
{
  AcList *list; /* a layer of the stack, lent; NULL for a draft whose lump is not in it */
  guint index;
  AcSpan span; /* its line is 0 for the lump as a whole */
} AcLocation;

#define ac_location_at(array, i) (&g_array_index ((array), AcLocation, (i)))

/* Completion */

/* Its strings are UTF-8, and never NULL. */
typedef struct
{
  char *text;
  const char *kind; /* translated: "hook" */
  char *detail;     /* as from ac_symbol_dup_detail() */
  char *about;
  AcSymbolStyle style;
} AcSuggestion;

/* A GArray of AcSuggestion, best first. Each would replace the `*typed` bytes before `at`. Unless
 * `asked`, there are none where a list would be in the way. */
GArray *ac_draft_complete (AcDraft *self, gsize at, gboolean asked, gsize *typed);

/* Hover and signature help */

typedef struct
{
  AcSpan span;      /* of the name in the text */
  char *signature;  /* UTF-8: "P_Random(limit: int): int", "TICRATE = 35" */
  const char *kind; /* translated: "function" */
  char *about;      /* UTF-8, or NULL. For the add-on's own, the comment above it */

  /* What the name stands for. */
  AcLocation lump;      /* the picture, sound or script; its list is NULL if there is none */
  AcNameKind lump_kind; /* what the name means it as */
  gboolean has_ramp;
  guint8 ramp[AC_SKIN_RAMP_SIZE]; /* a colour's palette indices */

  /* Only from ac_draft_get_signature(). */
  GArray *parameters; /* AcSpan: each in `signature` */
  guint active;       /* the one that is being typed; AC_NONE past the last */
} AcHover;

/* NULL if nothing is known of what is there. */
AcHover *ac_draft_get_hover (AcDraft *self, gsize at);
/* The same for the function among whose arguments `at` lies. */
AcHover *ac_draft_get_signature (AcDraft *self, gsize at);
void ac_hover_free (AcHover *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcHover, ac_hover_free)

/* Finding the way */

/* The name at `at` in UTF-8, as a script spells it; or NULL. */
char *ac_draft_dup_name (AcDraft *self, gsize at);
/* A GArray of AcLocation, best first and never empty: the name's lump, its definitions, and its
 * freeslot. Fails with AC_ERROR_NOT_FOUND and a sentence for the user. */
GArray *ac_draft_find_definitions (AcDraft *self, gsize at, GError **error);
/* A GArray of AcLocation: where the stack has the name, in load order. Blocks. */
GArray *ac_draft_find_references (AcDraft *self, gsize at, gboolean with_definitions);

typedef struct
{
  const AcSymbol *symbol; /* lent by the draft, or for a search by the list */
  guint depth;            /* in an outline: how many of the items before it hold it */
  guint index;            /* in a search: its lump */
} AcOutlineItem;

/* A GArray of AcOutlineItem, in the order of the text. */
GArray *ac_draft_get_outline (AcDraft *self);
/* The same for all of an add-on: those whose names hold the letters of `query` in their order and
 * in any case, the closest first. Blocks, unless a stack with this list is prepared. */
GArray *ac_draft_search (const AcGame *game, AcList *list, const char *query, guint most);

/* Renaming */

typedef struct
{
  guint index; /* a lump of the last layer; AC_NONE for a draft whose lump is not in it */
  AcSpan span;
  char *text; /* to write in its place */
} AcTextEdit;

/* Gives the span of the local, global or freeslot at `at`; or says why it cannot be renamed. */
gboolean ac_draft_can_rename (AcDraft *self, gsize at, AcSpan *span, GError **error);
/* A GArray of AcTextEdit, by lump and then by place. Fails if the name is taken, if the game could
 * not use it, or if any script would change its meaning. Blocks. */
GArray *ac_draft_rename (AcDraft *self, gsize at, const char *name, GError **error);
/* The last layer with those edits made, of which there are `*count`. `span` is the name's, and
 * moves with it. Also fails if the draft's lump does not hold its text. */
AcList *ac_draft_dup_renamed (AcDraft *self, AcSpan *span, const char *name, guint *count,
                              GError **error);
/* The text of the lump at `index` after those of the edits that are for it. */
GBytes *ac_text_edits_apply (GArray *edits, guint index, GBytes *text);
