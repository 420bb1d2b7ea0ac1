#include "features/character/ls-character.h"

#include "index/ac-resolve.h"

#include <glib/gi18n.h>

static void
clear_sound (gpointer sound)
{
  g_free (((LsCharacterSound *) sound)->lump);
}

static GArray *
find_sounds (const AcCharacter *character)
{
  const AcCharacterProfile *profile = character->game->characters;
  GArray *sounds = g_array_new (FALSE, FALSE, sizeof (LsCharacterSound));

  g_array_set_clear_func (sounds, clear_sound);
  for (const AcSkinSound *row = profile->sounds; row->name != NULL; row++)
    {
      LsCharacterSound sound = { profile->dup_sound_lump (character, row) };

      sound.is_own = !g_str_equal (sound.lump + strlen ("DS"), row->name);
      sound.is_found =
          ac_resolve (character->game, character->stack, AC_NAME_LUMP, sound.lump).list != NULL;
      g_array_append_val (sounds, sound);
    }
  return sounds;
}

LsCharacter *
ls_character_load (LsContext *context, guint skin)
{
  LsCharacter *self = g_atomic_rc_box_new0 (LsCharacter);

  self->context = ls_context_ref (context);
  self->character = ac_character_read (context->game, context->stack, context->list, skin);
  self->marker = context->list->entries[self->character->marker]->id;
  self->sounds = find_sounds (self->character);
  self->art = ls_sprite_art_load_sprite (
      context, ac_sprite_new_in_skin (context->game, context->list, skin, "", FALSE), NULL, NULL,
      NULL);
  /* A patch takes these from the skin under it. */
  self->art->paint = ac_character_get_paint (self->character, FALSE);
  g_array_unref (self->art->colors);
  self->art->colors = ac_character_dup_colors (self->character);
  return self;
}

LsCharacter *
ls_character_ref (LsCharacter *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_character (gpointer data)
{
  LsCharacter *self = data;

  g_array_unref (self->sounds);
  ls_sprite_art_unref (self->art);
  ac_character_free (self->character);
  ls_context_unref (self->context);
}

void
ls_character_unref (LsCharacter *self)
{
  g_atomic_rc_box_release_full (self, clear_character);
}

typedef struct
{
  AcId marker;
  LsCharacterEditFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Edit;

static AcList *
run_edit (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Edit *edit = data;
  const AcLayout *layout = ac_layout (context->list);

  for (guint i = 0; context->game->characters != NULL && i < layout->skins->len; i++)
    if (context->list->entries[ac_skin_at (layout, i)->marker]->id == edit->marker)
      {
        g_autoptr (AcCharacter) character =
            ac_character_read (context->game, context->stack, context->list, i);

        return edit->func (character, edit->data, error);
      }
  ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The character is no longer in the archive"));
  return NULL;
}

static void
free_edit (gpointer data)
{
  g_autofree Edit *edit = data;

  if (edit->free_data != NULL)
    edit->free_data (edit->data);
}

void
ls_character_edit (LsCharacter *self, LsTab *tab, const char *label, LsEditFlags flags,
                   LsCharacterEditFunc func, gpointer data, GDestroyNotify free_data)
{
  ls_tab_edit (tab, label, flags, run_edit, NULL,
               g_memdup2 (&(Edit){ self->marker, func, data, free_data }, sizeof (Edit)),
               free_edit);
}

void
ls_character_import (LsCharacter *self, LsTab *tab, const char *animation, gboolean is_super,
                     guint frame)
{
  g_autofree char *target =
      g_strdup_printf ("%u %d %u %s", self->character->skin, is_super, frame, animation);

  ls_tab_run_action (tab, "import-sheet-into", target);
}
