/* The registry as the library sees it: every hook in the order in which it is tried. */
#pragma once

#include "hooks/ac-hooks.h"

typedef struct AcPlugin AcPlugin;

typedef enum
{
  AC_HOOK_FORMAT,
  AC_HOOK_CODEC,
  AC_HOOK_CONVERTER,
  AC_HOOK_SOURCE,
  AC_HOOK_TYPE,
  AC_N_HOOK_KINDS
} AcHookKind;

/* Bytes that content must have at an offset. */
typedef struct
{
  guint offset;
  GByteArray *bytes;
} AcMagic;

typedef struct AcHook AcHook;
struct AcHook
{
  AcHookKind kind;
  AcHookOrder order;
  const char *id;
  /* A table that can be read without loading anything. A plug-in's is made from its manifest and
   * has no functions: ac_hook_load() gives the real one. */
  union
  {
    gconstpointer outline;
    const AcFormat *format;
    const AcCodec *codec;
    const AcConverter *converter;
    const AcSource *source;
    const AcType *type;
  };
  gconstpointer table; /* atomic; NULL until a plug-in is loaded */

  AcPlugin *plugin; /* NULL for a built-in */
  GArray *magic;    /* of AcMagic, one of which must match; may be NULL */
  GStrv names;      /* patterns for what a plug-in's source generates; may be NULL */
  AcHook *owner;    /* the format or codec that a type stands for */
  const char *from; /* a converter's types, interned */
  const char *to;

  AcCodec *chained; /* atomic: a codec's table with its `next` set */
  AcHook *next;     /* atomic */
};

/* Hooks are never removed, so any thread may walk them without a lock. */
AcHook *ac_registry_first (AcHookKind kind);
#define ac_hook_next(hook) ((AcHook *) g_atomic_pointer_get (&(hook)->next))
#define AC_FOR_EACH_HOOK(hook, kind) \
  for (AcHook * (hook) = ac_registry_first (kind); (hook) != NULL; (hook) = ac_hook_next (hook))

/* Takes over a hook whose kind, order, id and outline are set. */
void ac_registry_add (AcHook *hook);
/* The hook that `table` was registered as, or NULL. */
AcHook *ac_registry_find (AcHookKind kind, gconstpointer table);

/* The hook's table, loading its plug-in if need be. NULL if that is broken. */
gconstpointer ac_hook_load (AcHook *self);
/* Whether a format, codec or type recognises the content. Loads a plug-in only if its manifest
 * cannot rule the content out. */
gboolean ac_hook_recognises (AcHook *self, const AcProbe *probe);

/* Trying hooks in turn. One that declines passes to the next; one that fails owns the error, and
 * passes only to the fallbacks. */
typedef struct
{
  GError *error; /* the first failure */
} AcAttempts;

gboolean ac_attempts_allow (const AcAttempts *self, const AcHook *hook);
/* Takes over what a hook failed with. */
void ac_attempts_note (AcAttempts *self, const AcHook *hook, GError *error);
/* Hands over the first failure. FALSE if every hook declined. */
gboolean ac_attempts_propagate (AcAttempts *self, GError **error);
void ac_attempts_clear (AcAttempts *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcAttempts, ac_attempts_clear)

/* Fills in `probe`, which points into the bytes returned. */
GBytes *ac_probe_read (AcProbe *probe, AcBlob *blob, GError **error);
/* Registers the types that belong to no family: unknown, empty, folder and text. */
void ac_type_add_hooks (void);
