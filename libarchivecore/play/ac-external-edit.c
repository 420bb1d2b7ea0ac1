#include "play/ac-external-edit.h"

#include "document/ac-lumps.h"
#include "document/ac-storage.h"
#include "edits/ac-map-edits.h"
#include "formats/ac-formats.h"
#include "game/ac-names.h"
#include "hooks/ac-hooks.h"
#include "index/ac-texture-list.h"
#include "media/picture/ac-offsets.h"
#include "model/ac-blob-private.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "play/ac-scratch.h"

#include <glib/gi18n-lib.h>

struct AcExternalEdit
{
  char *folder;
  char *path;
  char *extension;
  gboolean is_map;
  char *resource;
  AcList *in_resource;
  const char *own_type; /* these two are set when the file is of another type than the lump */
  const char *travel_type;

  AcId id;
  char *name;      /* the lump's stored name, or the map's */
  AcBlob *in_file; /* what the file held when the two last agreed */
  guint64 agreed;  /* and the sum of what the archive held then */
  AcBlob *refused; /* the last save that met a newer lump */

  AcStamp seen; /* for polling */
  AcStamp reported;
  GMutex id_lock;
};

static void
external_clear (gpointer data)
{
  AcExternalEdit *self = data;

  g_clear_pointer (&self->folder, ac_scratch_free);
  g_clear_pointer (&self->in_file, ac_blob_unref);
  g_clear_pointer (&self->refused, ac_blob_unref);
  g_clear_pointer (&self->in_resource, ac_list_unref);
  g_free (self->resource);
  g_free (self->path);
  g_free (self->extension);
  g_free (self->name);
  g_mutex_clear (&self->id_lock);
}

AcExternalEdit *
ac_external_edit_ref (AcExternalEdit *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ac_external_edit_unref (AcExternalEdit *self)
{
  g_atomic_rc_box_release_full (self, external_clear);
}

const char *
ac_external_edit_get_path (AcExternalEdit *self)
{
  return self->path;
}

const char *
ac_external_edit_get_resource (AcExternalEdit *self)
{
  return self->in_resource != NULL ? self->resource : NULL;
}

const char *
ac_external_edit_get_kind (AcExternalEdit *self)
{
  return self->is_map ? AC_EXTERNAL_MAP : self->extension;
}

gboolean
ac_external_edit_holds (AcExternalEdit *self, AcList *list, guint index, gboolean as_map)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->id_lock);
  const AcMapRef *map = as_map ? ac_maps_at (list, index) : NULL;

  return as_map == self->is_map && list->entries[map != NULL ? map->index : index]->id == self->id;
}

static void
set_id (AcExternalEdit *self, AcId id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->id_lock);

  self->id = id;
}

/* Going out */

static void
choose_travel_type (AcExternalEdit *self, const AcExternalEditSource *source, const AcType *type)
{
  gboolean is_picture =
      g_str_equal (type->mime, AC_TYPE_PATCH) || g_str_equal (type->mime, AC_TYPE_FLAT);

  if (g_str_equal (type->mime, AC_TYPE_DMX))
    self->travel_type = AC_TYPE_WAV;
  else if (is_picture && ac_stack_get_palette (source->stack, NULL) != NULL)
    self->travel_type = AC_TYPE_PNG;
  self->own_type = self->travel_type != NULL ? type->mime : NULL;
}

/* Content decides, since names lie or have no extension. Where it cannot, the name does. */
static char *
choose_extension (AcList *list, guint index, const AcType *type)
{
  static const char *const texts[] = { "lua",  "soc", "md", "cfg", "ini", "json",   "xml", "csv",
                                       "glsl", "acs", "zs", "deh", "bex", "shader", NULL };
  g_autofree char *own = g_ascii_strdown (ac_name_extension (list->entries[index]->name), -1);
  AcSection area = ac_names (list)->names[index].place;

  if (type->kind == AC_KIND_TEXT || type->kind == AC_KIND_MARKER)
    return g_strdup (g_strv_contains (texts, own) ? own
                     : area == AC_SECTION_LUA     ? "lua"
                     : area == AC_SECTION_SOC     ? "soc"
                                                  : "txt");
  if (g_str_equal (type->extension, "lmp") && type->kind != AC_KIND_PICTURE
      && g_regex_match_simple ("^[a-z0-9]{1,10}$", own, G_REGEX_RAW, 0))
    return g_steal_pointer (&own);
  return g_strdup (type->extension);
}

static AcBlob *
export_blob (AcExternalEdit *self, const AcExternalEditSource *source, guint index, GError **error)
{
  AcConvertOptions options = { .stack = source->stack };
  AcBlob *blob = source->list->entries[index]->blob;
  const AcMapRef *map;

  if (self->travel_type != NULL)
    return ac_convert_blob (blob, ac_game_get_type (source->game, source->list, index)->mime,
                            self->travel_type, &options, error);
  if (!self->is_map)
    return ac_blob_dup_detached (blob, error);
  if ((map = ac_maps_at (source->list, index)) != NULL)
    return ac_maps_export_blob (source->list, map, error);

  ac_fail (error, AC_ERROR_INVALID, _ ("The lump is not part of a map"));
  return NULL;
}

static void
set_blob (AcBlob **field, AcBlob *blob)
{
  g_clear_pointer (field, ac_blob_unref);
  *field = blob != NULL ? ac_blob_ref (blob) : NULL;
}

/* Of the lump, or of the map's lumps, whatever its number. 0 if it is gone or cannot be read. */
static guint64
sum_content (AcExternalEdit *self, AcList *list)
{
  guint index = ac_list_find_id (list, self->id);
  const AcMapRef *ref = self->is_map && index != AC_NONE ? ac_maps_at (list, index) : NULL;
  g_autoptr (AcList) map = ref != NULL ? ac_maps_export (list, ref, NULL) : NULL;
  guint64 sum = 0;

  if (!self->is_map && index != AC_NONE)
    return ac_blob_get_sum (list->entries[index]->blob);
  for (guint i = 0; map != NULL && i < map->length; i++)
    sum = sum * 1000003 + ac_blob_get_sum (map->entries[i]->blob);
  return sum;
}

/* `*file` stays NULL if the file is gone or holds what it did. */
static gboolean
read_new_save (AcExternalEdit *self, AcBlob **file, GError **error)
{
  g_autoptr (AcBlob) opened = ac_blob_open (self->path, error);

  if (opened == NULL)
    return !ac_os_test (self->path, G_FILE_TEST_EXISTS);
  if (self->in_file != NULL && ac_blob_equal (opened, self->in_file))
    return TRUE;
  *file = ac_blob_dup_detached (opened, error);
  return *file != NULL;
}

gboolean
ac_external_edit_has_new_save (AcExternalEdit *self)
{
  g_autoptr (AcBlob) file = NULL;

  return !read_new_save (self, &file, NULL) || file != NULL;
}

void
ac_external_edit_decline (AcExternalEdit *self)
{
  if (self->refused != NULL)
    set_blob (&self->in_file, self->refused);
}

/* Any lump may be a patch, and editors read sprites and scripts to show things, so only what they
 * have no use for is left out. */
static AcList *
select_resource (const AcGame *game, AcList *list)
{
  GPtrArray *entries = ac_entries_new ();

  for (guint i = 0; i < list->length; i++)
    {
      AcSection section = ac_sections_get (list, i);

      if (section != AC_SECTION_MAPS && section != AC_SECTION_MUSIC && section != AC_SECTION_SOUNDS
          && !ac_game_is_skin_sprite (game, list, i)
          && (section != AC_SECTION_NONE
              || !ac_map_is_song_name (ac_names (list)->names[i].short_name)))
        g_ptr_array_add (entries, ac_entry_ref (list->entries[i]));
    }
  return ac_list_new (ac_list_has_folders (list) ? &ac_format_zip : &ac_format_wad, entries);
}

static gboolean
refresh_resource (AcExternalEdit *self, const AcExternalEditSource *source, GError **error)
{
  g_autoptr (AcList) lumps = NULL;
  AcList *old = self->in_resource;

  if (!self->is_map || ac_texture_list (source->game, source->list)->textures->len == 0)
    return TRUE;
  lumps = select_resource (source->game, source->list);
  if (self->resource == NULL)
    self->resource = ac_scratch_make_path (self->folder, "textures-of-add-on",
                                           ac_list_has_folders (lumps) ? "pk3" : "wad");
  if (old != NULL && old->length == lumps->length && ac_os_test (self->resource, G_FILE_TEST_EXISTS)
      && memcmp (old->entries, lumps->entries, old->length * sizeof (AcEntry *)) == 0)
    return TRUE;
  g_mkdir_with_parents (self->folder, 0700);
  if (!ac_storage_write (lumps, self->resource, AC_LEVEL_DEFAULT, NULL, error))
    return FALSE;
  ac_list_replace (&self->in_resource, lumps);
  return TRUE;
}

gboolean
ac_external_edit_refresh (AcExternalEdit *self, const AcExternalEditSource *source, GError **error)
{
  guint index = ac_list_find_id (source->list, self->id);
  guint64 sum = sum_content (self, source->list);
  g_autoptr (AcBlob) blob = NULL;

  if (!refresh_resource (self, source, error))
    return FALSE;
  if (index == AC_NONE
      || (ac_os_test (self->path, G_FILE_TEST_EXISTS)
          && (sum == self->agreed || ac_external_edit_has_new_save (self))))
    return TRUE;

  blob = export_blob (self, source, index, error);
  if (blob == NULL)
    return ac_fail_at (error, self->name);
  g_mkdir_with_parents (self->folder, 0700);
  if (!ac_blob_save (blob, self->path, NULL, error))
    return FALSE;

  set_blob (&self->in_file, blob);
  self->agreed = sum;
  return TRUE;
}

AcExternalEdit *
ac_external_edit_new (const AcExternalEditSource *source, guint index, gboolean as_map,
                      GError **error)
{
  g_autoptr (AcExternalEdit) self = g_atomic_rc_box_new0 (AcExternalEdit);
  const AcMapRef *map = as_map ? ac_maps_at (source->list, index) : NULL;
  const AcType *type = ac_game_get_type (source->game, source->list, index);
  AcEntry *entry = source->list->entries[map != NULL ? map->index : index];

  g_mutex_init (&self->id_lock);
  self->is_map = as_map;
  self->id = entry->id;
  self->name = g_strdup (map != NULL ? map->name : entry->name);
  if (!as_map)
    choose_travel_type (self, source, type);
  self->extension =
      as_map
          ? g_strdup ("wad")
          : choose_extension (source->list, index,
                              self->travel_type != NULL ? ac_type_find (self->travel_type) : type);

  self->folder = ac_scratch_new (AC_SCRATCH_EDIT, error);
  if (self->folder == NULL)
    return NULL;

  self->path = ac_scratch_make_path (self->folder, self->name, self->extension);
  if (!ac_external_edit_refresh (self, source, error)
      || !ac_os_stamp_path (self->path, &self->seen, error))
    return NULL;

  self->reported = self->seen;
  return g_steal_pointer (&self);
}

/* Coming back */

gboolean
ac_external_edit_poll (AcExternalEdit *self)
{
  AcStamp before = self->seen;

  if (!ac_os_stamp_path (self->path, &self->seen, NULL) || !ac_stamp_is_file (&self->seen))
    {
      self->seen = (AcStamp){ 0 };
      return FALSE;
    }
  if (!ac_stamp_equal (&before, &self->seen) || ac_stamp_equal (&self->seen, &self->reported))
    return FALSE;

  self->reported = self->seen;
  return TRUE;
}

static AcList *
take_map (AcExternalEdit *self, const AcExternalEditSource *source, AcBlob *file, GError **error)
{
  guint index = ac_list_find_id (source->list, self->id);
  const AcMapRef *old = index != AC_NONE ? ac_maps_at (source->list, index) : NULL;
  g_autoptr (AcList) wad = ac_list_open (file, self->path, error);
  g_autoptr (GPtrArray) maps = wad != NULL ? ac_maps_take (wad, self->path, error) : NULL;
  const AcMapRef *imported;
  AcList *edited;

  if (maps == NULL)
    return NULL;
  if (maps->len > 1)
    {
      ac_fail (error, AC_ERROR_AMBIGUOUS,
               _ ("The file now holds %u maps; add them with Import Map"), maps->len);
      return NULL;
    }

  edited = old != NULL ? ac_maps_replace (source->list, old, maps->pdata[0], error)
                       : ac_maps_import (source->game, source->list, maps->pdata[0], self->name,
                                         FALSE, error);
  if (edited == NULL)
    return NULL;

  imported =
      old != NULL ? ac_maps_at (edited, old->index) : ac_maps_find (edited, self->name, NULL);
  if (imported != NULL)
    set_id (self, edited->entries[imported->index]->id);
  return edited;
}

/* Paint programs drop a picture's offsets, so the lump's own are put back. */
static AcBlob *
convert_back (AcExternalEdit *self, const AcExternalEditSource *source, guint index, AcBlob *file,
              GError **error)
{
  AcConvertOptions options = { .stack = source->stack };
  const char *type = self->own_type != NULL && index != AC_NONE
                         ? ac_game_get_type (source->game, source->list, index)->mime
                         : self->own_type;
  g_autoptr (AcBlob) blob =
      type != NULL ? ac_convert_blob (file, NULL, type, &options, error) : ac_blob_ref (file);

  if (blob == NULL || index == AC_NONE)
    return g_steal_pointer (&blob);
  return ac_offsets_carry_over (source->list->entries[index]->blob, blob);
}

static AcList *
take_lump (AcExternalEdit *self, const AcExternalEditSource *source, AcBlob *file, GError **error)
{
  guint index = ac_list_find_id (source->list, self->id);
  g_autoptr (AcBlob) blob = convert_back (self, source, index, file, error);
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  if (blob == NULL)
    return NULL;
  if (index != AC_NONE)
    return ac_blob_equal (blob, source->list->entries[index]->blob)
               ? ac_list_ref (source->list)
               : ac_list_with_blob (source->list, index, blob);

  g_ptr_array_add (entries, ac_entry_new (self->name, blob));
  set_id (self, ((AcEntry *) entries->pdata[0])->id);
  return ac_lumps_insert (source->list, entries, AC_NONE, error);
}

static AcList *
take (AcExternalEdit *self, const AcExternalEditSource *source, gboolean overwrite, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (AcBlob) file = NULL;
  g_autoptr (AcList) edited = NULL;
  gboolean read = read_new_save (self, &file, &fault);
  AcId id = self->id;
  guint64 before, after;

  /* A file that is being written again comes with the next save. */
  if (file == NULL && (read || g_error_matches (fault, AC_ERROR, AC_ERROR_CHANGED)))
    return ac_list_ref (source->list);

  before = sum_content (self, source->list);
  if (file != NULL)
    edited = (self->is_map ? take_map : take_lump) (self, source, file, &fault);
  if (edited == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      ac_fail_at (error, self->path);
      return NULL;
    }

  after = sum_content (self, edited);
  if (!overwrite && before != 0 && before != self->agreed && before != after)
    {
      set_id (self, id);
      set_blob (&self->refused, file);
      ac_fail (error, AC_ERROR_CHANGED, _ ("It has changed here and in the other program"));
      ac_fail_at (error, self->name);
      return NULL;
    }
  set_blob (&self->refused, NULL);
  set_blob (&self->in_file, file);
  self->agreed = after;
  return g_steal_pointer (&edited);
}

AcList *
ac_external_edit_take (AcExternalEdit *self, const AcExternalEditSource *source, GError **error)
{
  return take (self, source, FALSE, error);
}

AcList *
ac_external_edit_overwrite (AcExternalEdit *self, const AcExternalEditSource *source,
                            GError **error)
{
  return take (self, source, TRUE, error);
}
