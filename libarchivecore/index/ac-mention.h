/* What one lump says of names: those that it defines, and those that it uses. It depends on the
 * lump's bytes and the game alone, so it is read once for a game and kept on the blob.
 *
 * To teach a game a new kind of lump:
 * 1. Write an AcMentionReader in its profile. It adds a mention for each name, and a remark for
 *    each mistake that the bytes alone show. A use that must find something gets `if_missing`.
 * 2. Return it from `find_reader` in the profile's AcIndexing (index/ac-index.h).
 * 3. Define each AcRule that its remarks and complaints name, and list it in the profile. Such
 *    an id must have one severity. The rules for a missing graphic, sound and so on are shared.
 * The checker then reports the remarks and each use that finds nothing, with the nearest name.
 *
 * How names are spelt, where the kind leaves doubt:
 *   SOUND sfx_jump      MUSIC GFZ1, without O_   SPRITE SPR_RING, SPR2_WALK   FRAME "SPR_RING 0"
 *   OBJECT MT_RING      STATE S_RING             COLOUR SKINCOLOR_RED         COLOUR_NAME Red
 *   MAP, HEADER MAP01   THING 300                GLOBAL A_Look, TOL_RACE, FRACUNIT
 *   SCRIPT the path that dofile takes */
#pragma once

#include "game/ac-game.h"
#include "game/ac-name-kind.h"
#include "media/map/ac-element.h"
#include "media/text/ac-text.h"
#include "model/ac-list.h"

/* No longer word is taken for a name. */
#define AC_MAX_NAME 80

typedef enum
{
  AC_ROLE_DEFINES,
  AC_ROLE_MAY_DEFINE, /* a script may build the name. One that ends in '*' is only its start */
  AC_ROLE_USES,
  AC_ROLE_MAY_USE,
  AC_ROLE_TESTS, /* asks whether the name exists */
  AC_N_ROLES
} AcRole;

typedef enum
{
  AC_MENTION_AT_LOAD = 1 << 0,    /* in a script, outside every function */
  AC_MENTION_ALWAYS = 1 << 1,     /* outside every condition and loop too */
  AC_MENTION_NEEDED = 1 << 2,     /* the script stops if the name has no value */
  AC_MENTION_ASSIGNED = 1 << 3,   /* given a value */
  AC_MENTION_CERTAIN = 1 << 4,    /* a field of a value that takes none of an add-on's own */
  AC_MENTION_INCIDENTAL = 1 << 5, /* a lump answers to the name, but is meant as something else */
  AC_MENTION_DERIVED = 1 << 6,    /* the game builds the name, so the span does not spell it */
  AC_MENTION_BUILT_IN = 1 << 7,   /* the reader knows that the game has the name */
} AcMentionFlags;

/* A finding that waits to be made. */
typedef struct
{
  const char *rule;    /* its id */
  const char *message; /* untranslated, with one %s for the name */
} AcComplaint;

typedef struct
{
  const char *name;  /* as the game's users spell it: GFZROCK, MT_RING, sfx_jump */
  AcSpan span;       /* in a text; its line is 0 in a map */
  AcElement element; /* in a map: the first that has it */
  guint8 kind;       /* an AcNameKind */
  guint8 role;       /* an AcRole */
  guint16 flags;
  /* In a map: how many elements have it. For a test: the offset at which the code that it guards
   * ends. For a level header: the offset at which its block ends. */
  guint count;
  /* For a use: what to report if nothing defines the name; NULL if that is no mistake. */
  const AcComplaint *if_missing;
  const char *hint; /* a name that may be meant, to suggest if it exists; or NULL */
} AcMention;

/* A mistake that the lump's bytes alone show. */
typedef struct
{
  const char *rule;
  char *message; /* translated UTF-8 */
  AcSpan span;
  const char *name;       /* the offending word, or NULL */
  const char *suggestion; /* what to write in place of the span, or NULL */
  AcElement element;
} AcRemark;

typedef struct
{
  GArray *mentions; /* AcMention, in the order in which the game meets them */
  GArray *remarks;  /* AcRemark */
  GStringChunk *pool;
  const AcGame *game; /* whose words the lump is read by */
} AcMentions;

/* It runs on any thread. */
typedef struct
{
  /* `blob` is there for ac_reader_get(), which shares a parser's result with the rules. */
  AcMentions *(*read) (const AcGame *game, AcBlob *blob, GBytes *bytes);
  /* In place of `read`, for what several lumps say together, as a map's do: how many they are from
   * `index` on, and their mentions, which count as the first lump's. Those are kept for as long as
   * all of these blobs stay, so they must not depend on the first lump's name. */
  guint (*count_run) (AcList *list, guint index);
  AcMentions *(*read_run) (const AcGame *game, AcList *list, guint index);

  gboolean only_uses;    /* it defines nothing, so the base game's lumps are read only on demand */
  gboolean has_own_rule; /* the profile reports its findings, which the checker then does not */
} AcMentionReader;

/* The key under which a blob keeps what `reader` makes of it for one game. */
gconstpointer ac_game_get_memo_key (const AcGame *game, gconstpointer reader);

AcMentions *ac_mentions_new (const AcGame *game);
void ac_mentions_free (gpointer self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMentions, ac_mentions_free)

#define ac_mention_at(self, i) (&g_array_index ((self)->mentions, AcMention, (i)))
#define ac_remark_at(self, i) (&g_array_index ((self)->remarks, AcRemark, (i)))

/* A copy that lasts as long as `self`. */
const char *ac_mentions_keep (AcMentions *self, const char *text);
/* These copy `name`, and give what they added to be filled in further before the next is added. */
AcMention *ac_mentions_add (AcMentions *self, AcNameKind kind, AcRole role, const char *name,
                            AcSpan span);
/* `message` has one %s for the name, or none. */
AcRemark *ac_mentions_remark (AcMentions *self, const char *rule, AcSpan span, const char *message,
                              const char *name);

/* What follows the prefix of a constant, as RING in MT_RING. Any other name is its own stem. */
const char *ac_name_get_stem (AcNameKind kind, const char *name);
/* A text may write a name with another start and in another case, as "DSJUMP" for sfx_jump. This
 * gives `written` with `new_stem` in that manner; or NULL if it does not have `stem`. */
char *ac_name_respell (const char *stem, const char *new_stem, const char *written, gsize length);
