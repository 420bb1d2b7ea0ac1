/* The archive that a command works on, its game and its base. */
#include "lump.h"

#include "document/ac-storage.h"
#include "hooks/ac-hooks.h"

#include <glib/gi18n.h>

AcList *
lump_open (Lump *lump, const char *location, GError **error)
{
  g_clear_pointer (&lump->list, ac_list_unref);
  lump->location = location;
  lump->list = ac_storage_open (location, lump->cancellable, error);
  return lump->list;
}

LumpStatus
lump_fail (Lump *lump, GError **error)
{
  if (lump->location != NULL)
    ac_fail_at (error, lump->location);
  return LUMP_FAILED;
}

AcPath *
lump_find (Lump *lump, const char *path, GError **error)
{
  AcPath *found = ac_path_find (lump->list, path, lump->index, error);

  if (found == NULL)
    lump_fail (lump, error);
  return found;
}

GPtrArray *
lump_find_all (Lump *lump, GError **error)
{
  GPtrArray *found =
      ac_path_find_all (lump->list, (const char *const *) lump->args + 1, lump->index, error);

  if (found == NULL)
    lump_fail (lump, error);
  return found;
}

gboolean
lump_save (Lump *lump, AcList *edited, GError **error)
{
  if (!ac_storage_save (edited, lump->list, lump->location, lump->cancellable, error))
    return FALSE;
  if (lump->list->notice != NULL)
    lump_warn ("%s: %s", lump->location, lump->list->notice);
  return TRUE;
}

const AcGame *
lump_get_game (Lump *lump)
{
  if (lump->game == NULL)
    lump->game =
        lump->list != NULL ? ac_game_detect (lump->list, lump->location) : ac_game_find ("srb2");
  return lump->game;
}

GStrv
lump_get_bases (Lump *lump)
{
  if (lump->bases == NULL)
    lump->bases = ac_storage_dup_default_bases ();
  return lump->bases;
}

AcStack *
lump_get_stack (Lump *lump, GError **error)
{
  g_autoptr (AcStack) stack = NULL;

  if (lump->stack != NULL)
    return lump->stack;
  stack = ac_stack_new (&lump_get_game (lump)->naming);
  for (char **base = lump_get_bases (lump); *base != NULL; base++)
    {
      g_autoptr (AcList) list = ac_storage_open (*base, lump->cancellable, error);

      if (list == NULL)
        return NULL;
      ac_stack_push (stack, list);
    }
  if (lump->list != NULL)
    ac_stack_push (stack, lump->list);
  lump->stack = g_steal_pointer (&stack);
  return lump->stack;
}

AcStack *
lump_dup_stack_at (Lump *lump, AcPath *path, GError **error)
{
  AcStack *stack = lump_get_stack (lump, error);

  if (stack == NULL)
    return NULL;
  return path != NULL ? ac_path_dup_stack (path, stack) : ac_stack_ref (stack);
}

gboolean
lump_write_file (Lump *lump, AcBlob *blob, const char *path, gboolean force, GError **error)
{
  if (!force && g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autoptr (AcBlob) there = ac_blob_open (path, NULL);

      return (there != NULL && ac_blob_equal (blob, there))
             || ac_fail (
                 error, AC_ERROR_EXISTS,
                 _ ("The file is already there and holds something else: --force replaces it"))
             || ac_fail_at (error, path);
    }
  return ac_blob_save (blob, path, lump->cancellable, error) || ac_fail_at (error, path);
}

LumpStatus
lump_fail_with_hint (Lump *lump, const char *hint, GError **error)
{
  g_autofree char *message = (*error)->message;

  (*error)->message = g_strdup_printf ("%s: %s", message, hint);
  return lump_fail (lump, error);
}

gboolean
lump_check_index (Lump *lump, GError **error)
{
  return lump->index == AC_NONE || lump->n_args == 2
         || ac_fail (error, AC_ERROR_INVALID, _ ("--index goes with exactly one PATH"));
}
