#include "script/ac-link.h"

#include "index/ac-resolve.h"
#include "index/ac-scripts.h"
#include "index/ac-symbols.h"
#include "index/ac-texture-list.h"
#include "script/ac-caret.h"

#include <glib/gi18n-lib.h>

static gboolean
find_script (const AcGame *game, AcStack *stack, const char *path, AcLink *link)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  link->list = layers[n_layers - 1];
  link->index = game->list_scripts != NULL
                    ? ac_scripts_find_dofile (game->list_scripts (link->list), path, NULL)
                    : AC_NONE;
  return link->index != AC_NONE;
}

static gboolean
find_constant (AcStack *stack, const char *name, AcLink *link)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (guint i = n_layers; i-- > 0;)
    {
      const AcSymbol *symbol = ac_symbols_find_constant (ac_symbols (layers[i]), name);

      if (symbol != NULL)
        {
          *link = (AcLink){ layers[i], symbol->index, symbol->line };
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
find_lump (const AcGame *game, AcStack *stack, const char *prefix, const char *name,
           AcNameKind kind, AcLink *link)
{
  g_autofree char *full = g_strconcat (prefix, name, NULL);
  AcDefinition found = ac_resolve (game, stack, kind, full);

  *link = (AcLink){ found.list, found.index,
                    found.listed != NULL ? found.listed->definition->name_span.line : 0 };
  return link->index != AC_NONE;
}

static gboolean
find_music (const AcGame *game, AcStack *stack, const char *name, AcLink *link)
{
  return find_lump (game, stack, "O_", name, AC_NAME_LUMP, link)
         || find_lump (game, stack, "D_", name, AC_NAME_LUMP, link);
}

static gboolean
follow (const AcGame *game, AcStack *stack, const AcLanguage *language, const AcCaret *caret,
        const char *name, AcLink *link)
{
  g_autofree char *as_sprite = g_strconcat (
      ac_caret_follows (caret, "Sprite2", "Sprite2Info", NULL) ? "SPR2_" : "SPR_", name, NULL);
  gboolean is_lua = language->number == AC_LANGUAGE_LUA;

  if (is_lua && caret->in_string && ac_caret_follows (caret, "dofile", "loadfile", NULL))
    return find_script (game, stack, name, link);
  if (ac_caret_follows (caret, "Patch", NULL) && !is_lua)
    return find_lump (game, stack, "", name, AC_NAME_PATCH, link);
  if (ac_caret_follows (caret, "Music", "Lump", "S_ChangeMusic", NULL)
      && find_music (game, stack, name, link))
    return TRUE;
  if (find_constant (stack, name, link))
    return TRUE;
  if (ac_caret_follows (caret, "Sprite", "SpriteName", "SpriteInfo", "Sprite2", "Sprite2Info", NULL)
      && find_constant (stack, as_sprite, link))
    return TRUE;
  if (is_lua && !caret->in_string)
    return FALSE;

  return find_lump (game, stack, "", name,
                    is_lua || language->number == AC_LANGUAGE_SOC ? AC_NAME_GRAPHIC
                                                                  : AC_NAME_TEXTURE,
                    link)
         || find_lump (game, stack, "", name, AC_NAME_ANY, link)
         || find_music (game, stack, name, link)
         || (is_lua && strchr (name, '.') != NULL && find_script (game, stack, name, link));
}

gboolean
ac_link_find (const AcGame *game, AcStack *stack, const AcLanguage *language, const char *text,
              gsize at, AcLink *link, GError **error)
{
  AcCaret caret = ac_caret_read (language, text, at);
  g_autofree char *name = g_strndup (text + caret.start, caret.end - caret.start);
  g_autofree char *shown = ac_text_dup_excerpt (name, strlen (name));

  *link = (AcLink){ NULL };
  if (name[0] == '\0')
    return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no name here to follow"));
  return follow (game, stack, language, &caret, name, link)
         || ac_fail (error, AC_ERROR_NOT_FOUND, _ ("“%s” names no lump or freeslot"), shown);
}
