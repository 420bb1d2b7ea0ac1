#include "game/ac-game-detect.h"

#include "game/ac-sections.h"
#include "media/map/ac-map.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#define SAMPLE_SIZE 1024

/* A WAD stores its TEXTMAP first as a rule, so it need not be unpacked. */
static char *
dup_namespace (AcList *list, guint index)
{
  g_autoptr (GBytes) head =
      index != AC_NONE ? ac_blob_read_head (list->entries[index]->blob, SAMPLE_SIZE, NULL) : NULL;
  gsize size = 0;
  const char *data = head != NULL ? g_bytes_get_data (head, &size) : NULL;
  g_autofree char *text = g_malloc0 (size + 1);
  const char *at;

  for (gsize i = 0; i < size; i++)
    text[i] = data[i] != '\0' ? g_ascii_tolower (data[i]) : ' ';
  for (at = strstr (text, "namespace"); at != NULL; at = strstr (at, "namespace"))
    {
      at += strlen ("namespace");
      at += strspn (at, " \t\r\n=");
      if (*at == '"')
        return g_strndup (at + 1, strcspn (at + 1, "\""));
    }
  return g_strdup ("");
}

static guint
find_first_map (AcDetection *self)
{
  for (guint i = 0; i < self->list->length; i++)
    {
      const char *path = self->list->entries[i]->name;

      if (g_str_equal (self->names[i], "TEXTMAP")
          || (ac_section_of_path (path) == AC_SECTION_MAPS && ac_name_has_extension (path, "wad")))
        return i;
    }
  return AC_NONE;
}

const char *
ac_detection_get_namespace (AcDetection *self)
{
  if (self->space == NULL)
    self->space = dup_namespace (self->list, find_first_map (self));
  return self->space;
}

static const AcGame *
try_signs (AcDetection *self)
{
  for (guint certainty = 100; certainty > 0; certainty--)
    for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
      for (const AcSign *sign = (*game)->signs; sign != NULL && sign->holds != NULL; sign++)
        if (sign->certainty == certainty && sign->holds (self))
          return sign->pick != NULL ? sign->pick (self) : *game;
  return NULL;
}

const AcGame *
ac_game_guess (AcList *list, const char *file_name, gboolean *is_sure)
{
  AcDetection self = { list, file_name != NULL ? ac_location_base (file_name) : "",
                       g_malloc0_n (list->length + 1, 9), AC_NONE };
  const AcGame *game;

  for (guint i = list->length; i-- > 0;)
    {
      if (!ac_list_is_folder_entry (list, i))
        ac_map_cut_name (list, i, self.names[i]);
      if (g_str_has_prefix (self.names[i], "S_SKIN"))
        self.skin = i;
    }
  game = try_signs (&self);
  g_free (self.names);
  g_free (self.space);
  if (is_sure != NULL)
    *is_sure = game != NULL;
  return game != NULL ? game : ac_game_get_default ();
}

const AcGame *
ac_game_detect (AcList *list, const char *file_name)
{
  return ac_game_choose_port (ac_game_guess (list, file_name, NULL), list);
}
