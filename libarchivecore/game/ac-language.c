#include "game/ac-language.h"

#include "game/ac-names.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static const AcLanguage languages[] = {
  { AC_LANGUAGE_PLAIN, NULL, N_ ("Plain text"), { NULL }, FALSE },
  { AC_LANGUAGE_LUA, "srb2-lua", "Lua", { "--", "//" }, TRUE },
  { AC_LANGUAGE_SOC, "srb2-soc", "SOC", { "#" }, FALSE },
  { AC_LANGUAGE_SKIN, "srb2-skin", N_ ("Skin"), { "#", "//" }, FALSE },
  { AC_LANGUAGE_TEXTURES, "srb2-textures", "TEXTURES", { "//" }, TRUE },
  { AC_LANGUAGE_ANIMDEFS, "srb2-animdefs", "ANIMDEFS", { "//" }, TRUE },
  { AC_LANGUAGE_MUSICDEF, "srb2-musicdef", "MUSICDEF", { NULL }, FALSE },
  { AC_LANGUAGE_SPRTINFO, "srb2-sprtinfo", "SPRTINFO", { "//" }, TRUE },
  { AC_LANGUAGE_UDMF, "udmf", "UDMF", { "//" }, TRUE },
};

static const struct
{
  const char *prefix;
  AcLanguageId language;
} short_names[] = {
  { "S_SKIN", AC_LANGUAGE_SKIN },       { "P_SKIN", AC_LANGUAGE_SKIN },
  { "TEXTURES", AC_LANGUAGE_TEXTURES }, { "ANIMDEFS", AC_LANGUAGE_ANIMDEFS },
  { "MUSICDEF", AC_LANGUAGE_MUSICDEF }, { "SPRTINFO", AC_LANGUAGE_SPRTINFO },
  { "SPR_", AC_LANGUAGE_SPRTINFO },     { "TEXTMAP", AC_LANGUAGE_UDMF },
  { "LUA_", AC_LANGUAGE_LUA },          { "SOC_", AC_LANGUAGE_SOC },
  { "MAINCFG", AC_LANGUAGE_SOC },       { "OBJCTCFG", AC_LANGUAGE_SOC },
};

const AcLanguage *
ac_language_find (AcList *list, guint index)
{
  const AcCutName *cut = &ac_names (list)->names[index];
  const char *name = list->entries[index]->name;

  if (cut->place == AC_SECTION_LUA || ac_name_has_prefix (name, "init.lua"))
    return &languages[AC_LANGUAGE_LUA];
  if (cut->place == AC_SECTION_SOC || ac_name_has_extension (name, "soc"))
    return &languages[AC_LANGUAGE_SOC];
  if (ac_name_has_extension (name, "lua"))
    return &languages[AC_LANGUAGE_LUA];

  for (guint i = 0; i < G_N_ELEMENTS (short_names); i++)
    if (ac_name_has_prefix (cut->short_name, short_names[i].prefix))
      return &languages[short_names[i].language];
  return &languages[AC_LANGUAGE_PLAIN];
}

gboolean
ac_game_is_text (const AcGame *game, AcList *list, guint index)
{
  const AcType *type = ac_game_get_type (game, list, index);

  if (type->kind == AC_KIND_TEXT)
    return TRUE;
  if (type->kind != AC_KIND_DATA && type->kind != AC_KIND_MAP && !type->weak)
    return FALSE;
  return ac_language_find (list, index)->number != AC_LANGUAGE_PLAIN
         || ac_name_has_extension (list->entries[index]->name, "txt");
}

const char *
ac_language_get_type_label (const AcType *type, AcList *list, guint index)
{
  const AcLanguage *language = type->kind == AC_KIND_TEXT ? ac_language_find (list, index) : NULL;

  return language != NULL && language->number != AC_LANGUAGE_PLAIN ? language->label : type->label;
}
