#include "index/ac-scripts.h"

#include "game/ac-sprite-name.h"

guint
ac_scripts_find_dofile (const AcScripts *self, const char *path, guint *meant)
{
  g_autofree char *wanted = g_ascii_strdown (path, -1);
  AcLuaPath **items = (AcLuaPath **) self->lua_paths->pdata;
  gsize length = strlen (wanted);
  guint low = 0, high = self->lua_paths->len, first = AC_NONE, exact = AC_NONE;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (strcmp (items[middle]->path, wanted) < 0)
        low = middle + 1;
      else
        high = middle;
    }

  for (; low < self->lua_paths->len && strncmp (items[low]->path, wanted, length) == 0; low++)
    {
      const char *rest = items[low]->path + length;

      first = MIN (first, items[low]->index);
      if (rest[0] == '\0' || g_str_equal (rest, ".lua"))
        exact = MIN (exact, items[low]->index);
    }
  if (meant != NULL)
    *meant = exact;
  return first;
}

gboolean
ac_scripts_declare (const AcScripts *self, const char *prefix, const char *name)
{
  g_autofree char *joined = NULL;

  if (g_hash_table_size (self->declared) == 0)
    return FALSE;

  joined = g_strconcat (prefix, name, NULL);
  for (char *c = joined; *c != '\0'; c++)
    *c = g_ascii_toupper (*c);
  return g_hash_table_contains (self->declared, joined);
}

gboolean
ac_scripts_know_sprite2 (const AcScripts *self, const char *name)
{
  char slot[] = "SPR2_XXXX";

  if (ac_name_is_sprite2_of (self->sprite2, name))
    return TRUE;
  g_strlcpy (slot + 5, name, 5);
  return g_hash_table_contains (self->declared, slot);
}
