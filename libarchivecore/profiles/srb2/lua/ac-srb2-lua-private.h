/* One reading of a script for what it defines, uses and gets wrong. The nodes are visited once, in
 * the order in which they run, after a survey has noted what depends on their surroundings. */
#pragma once

#include "index/ac-mention.h"
#include "media/text/ac-lua-tree.h"
#include "profiles/srb2/ac-srb2-constants.h"

#include <glib/gi18n-lib.h>

/* What is known of one node. */
typedef struct
{
  const AcLuaNode *function;  /* the innermost around it, or NULL */
  const AcLuaNode *statement; /* likewise */
  /* For a DECLARATION, the one value that it is given. */
  const AcLuaNode *value;
  /* For a value, the built-in that it is. For a FUNCTION, the hook that calls it. */
  const AcTerm *term;
  const AcTerms *type;    /* its fields, or those of its items */
  const char *stands_for; /* for a local, or a statement, a name from elsewhere that it reads */
  guint is_list : 1;
  guint is_conditional : 1; /* within its function */
  guint is_target : 1;      /* of an assignment */
  guint is_reassigned : 1;  /* a DECLARATION */
  guint runs_at_load : 1;   /* a FUNCTION that may: it is called by name, or by AddonLoaded */
  guint is_named : 1;       /* a STRING that is noted as a name already */
  guint is_protected : 1;   /* inside pcall */
} AcLuaNote;

typedef struct
{
  const AcGame *game;
  const AcLuaTree *tree;
  AcLuaNote *notes;
  AcMentions *found;
  GHashTable *seen;  /* the words that need only one mention, each after a letter for its role */
  GHashTable *hints; /* a global -> the local that it is nearest to; NULL if none is wanted */
  GPtrArray *locals; /* the names of all, once they are needed */
  GString *word;
  gboolean asks_game; /* so far it has read a name that tells the games apart */
} AcLuaReading;

void ac_srb2_lua_reading_init (AcLuaReading *self, const AcGame *game, const AcLuaTree *tree);
void ac_srb2_lua_reading_clear (AcLuaReading *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcLuaReading, ac_srb2_lua_reading_clear)

#define ac_lua_note(self, node) (&(self)->notes[(node) -ac_lua_node_at ((self)->tree, 0)])

/* The survey, and questions about a node. All take NULL for a node that is missing. */

void ac_srb2_lua_survey (AcLuaReading *self);
/* The text of a name or key, until the next call. */
const char *ac_srb2_lua_word (AcLuaReading *self, const AcLuaNode *node);
/* A local's DECLARATION, or NULL. */
const AcLuaNode *ac_srb2_lua_get_declaration (AcLuaReading *self, const AcLuaNode *node);
/* The expression itself, through brackets and through locals that keep one value. */
const AcLuaNode *ac_srb2_lua_follow (AcLuaReading *self, const AcLuaNode *node);
gboolean ac_srb2_lua_is_global (AcLuaReading *self, const AcLuaNode *node, const char *name);
/* The literal that the expression is, or NULL. */
const char *ac_srb2_lua_get_string (AcLuaReading *self, const AcLuaNode *node);
/* The text that the expression certainly starts with, and '*' if more follows. */
char *ac_srb2_lua_dup_pattern (AcLuaReading *self, const AcLuaNode *node);
/* Where a finding about the node points: inside a string's quotes. */
AcSpan ac_srb2_lua_get_span (AcLuaReading *self, const AcLuaNode *node);
/* The value that an assignment's target gets, or NULL. */
const AcLuaNode *ac_srb2_lua_get_assigned (const AcLuaNode *target);
/* The hook whose own function the node lies in, or NULL. */
const AcTerm *ac_srb2_lua_get_hook (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_set_type (AcLuaReading *self, AcLuaNote *note, const char *type);

/* Recording */

AcMention *ac_srb2_lua_mention (AcLuaReading *self, const AcLuaNode *node, AcNameKind kind,
                                AcRole role, const char *name);
/* TRUE the first time that it is asked this in a script. */
gboolean ac_srb2_lua_is_new (AcLuaReading *self, AcNameKind kind, AcRole role, const char *name);
/* A mention of a word that is not repeated; NULL if there is one already. */
AcMention *ac_srb2_lua_mention_once (AcLuaReading *self, const AcLuaNode *node, AcNameKind kind,
                                     AcRole role, const char *name);
/* Whether the expression decides a condition, where nil does no harm. */
gboolean ac_srb2_lua_is_tested (const AcLuaNode *node);
/* Whether nil in this place stops the script. */
gboolean ac_srb2_lua_is_needed (const AcLuaNode *node);
/* Notes that `node` asks whether `name` exists, for the code that depends on it. */
void ac_srb2_lua_test (AcLuaReading *self, const AcLuaNode *node, AcNameKind kind,
                       const char *name);
/* A remark on the node's name or string, with the nearest of `choices` (may be NULL) suggested. */
AcRemark *ac_srb2_lua_remark (AcLuaReading *self, const AcLuaNode *node, const char *rule,
                              const char *message, const AcTerms *choices);
/* The rule for a mistake that stops the script, which is worse where it runs while loading. */
const char *ac_srb2_lua_pick_rule (AcLuaReading *self, const AcLuaNode *node, const char *rule);
/* A remark on such a mistake, unless pcall catches it. */
void ac_srb2_lua_remark_stop (AcLuaReading *self, const AcLuaNode *node, const char *rule,
                              const char *message, const AcTerms *choices);
void ac_srb2_lua_check_age (AcLuaReading *self, const AcLuaNode *node, const AcTerm *term);

/* Each visits the nodes of its kinds, and the first any node. */

void ac_srb2_lua_visit (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_name (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_string (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_field (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_index (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_pair (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_assignment (AcLuaReading *self, const AcLuaNode *node);
void ac_srb2_lua_visit_call (AcLuaReading *self, const AcLuaNode *node);
/* `name` is the node that spells the function of the call. */
void ac_srb2_lua_check_arguments (AcLuaReading *self, const AcLuaNode *call, const AcLuaNode *name,
                                  const AcTerm *function);
/* A value that is given where the vocabulary names this type. */
void ac_srb2_lua_visit_typed (AcLuaReading *self, const AcLuaNode *node, const char *type);
/* After all nodes. */
void ac_srb2_lua_find_desyncs (AcLuaReading *reading);
