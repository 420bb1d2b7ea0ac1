#include "document/ac-lumps.h"
#include "edits/ac-table-edits.h"
#include "edits/ac-texture-edits-private.h"
#include "game/ac-file-kinds.h"
#include "game/ac-game-media.h"
#include "index/ac-game-pictures.h"
#include "index/ac-resolve.h"
#include "media/picture/ac-texture.h"
#include "media/text/ac-text-layout.h"
#include "media/text/ac-texture-text.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

AcList *
ac_stack_get_top (AcStack *stack)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  return layers[n_layers - 1];
}

GString *
ac_textures_read_text (AcList *list, guint index, GError **error)
{
  g_autoptr (GBytes) bytes =
      index != AC_NONE ? ac_blob_read (list->entries[index]->blob, error) : g_bytes_new (NULL, 0);
  const char *data;
  gsize size;

  if (bytes == NULL)
    return NULL;
  data = ac_text_get_data (bytes, &size);
  return g_string_new_len (data, (gssize) size);
}

AcList *
ac_textures_store_text (AcList *list, guint index, const char *name, const GString *text,
                        GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_new_copy (text->str, text->len);
  g_autoptr (GPtrArray) added = ac_entries_new ();
  g_autofree char *file = NULL;

  if (index != AC_NONE)
    return ac_list_with_blob (list, index, blob);
  file = g_strconcat (name, ac_list_has_folders (list) ? ".txt" : "", NULL);
  g_ptr_array_add (added, ac_entry_new (file, blob));
  /* At the end of a WAD it could fall into a skin's or a loose map's range. */
  return ac_lumps_insert (list, added, ac_list_has_folders (list) ? AC_NONE : 0, error);
}

guint
ac_textures_count_styles (const AcGame *game)
{
  return game->pictures.plain_textures  ? 0
         : game->pictures.wide_textures ? AC_N_PATCH_STYLES
                                        : AC_PATCH_MODULATE + 1;
}

static guint
find_text_lump (AcList *list)
{
  return ac_names_find (list, "TEXTURES", 0);
}

gboolean
ac_textures_can_define (const AcGame *game, AcList *list)
{
  return game->pictures.only_textures_text || find_text_lump (list) != AC_NONE
         || game->pictures.wide_textures;
}

static gboolean
is_name_character (char c)
{
  return g_ascii_isgraph (c) && strchr ("\",{}=;/\\.", c) == NULL;
}

gboolean
ac_textures_check_name (const AcGame *game, AcList *list, const char *name, GError **error)
{
  g_autofree char *shown = ac_name_to_display (name);

  if (name[0] == '\0' || strlen (name) > 8)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A texture’s name has 1 to 8 characters"));
  for (const char *c = name; *c != '\0'; c++)
    if (!is_name_character (*c))
      return ac_fail (error, AC_ERROR_INVALID,
                      _ ("A texture’s name takes plain letters, digits and signs such as _ and -"));
  if (name[0] == '-' || name[0] == '#' || g_ascii_strcasecmp (name, "Optional") == 0)
    return ac_fail (error, AC_ERROR_INVALID, _ ("The game would not take “%s” for a name"), shown);
  return ac_texture_list_find (ac_texture_list (game, list), name, FALSE) == AC_NONE
         || ac_fail (error, AC_ERROR_EXISTS, _ ("The archive already has a texture called %s"),
                     shown);
}

void
ac_textures_suggest_name (const AcGame *game, AcStack *stack, const char *like, char name[9])
{
  char stem[9] = "";
  gsize length = 0;

  for (const char *c = like; *c != '\0' && length < 8; c++)
    if (is_name_character (*c))
      stem[length++] = g_ascii_toupper (*c);
  memcpy (name, stem, sizeof stem);
  while (length > 0 && g_ascii_isdigit (stem[length - 1]))
    length--;
  for (guint number = 2;
       name[0] == '\0' || ac_texture_place_find (game, stack, name, FALSE).position != AC_NONE;
       number++)
    {
      char digits[9];
      gsize room = 8 - g_snprintf (digits, sizeof digits, "%u", number);

      g_snprintf (name, 9, "%.*s%s", (int) MIN (length, room), stem, digits);
    }
}

/* The picture that the game takes for the patch, if it can draw it. */
static AcPicture *
load_patch (const AcPictureContext *context, const char *name, GError **error)
{
  AcDefinition found = ac_resolve (context->game, context->stack, AC_NAME_PATCH, name);
  g_autofree char *shown = ac_name_to_display (name);
  const AcGameMedia *media = context->game->media;
  const AcType *type;
  AcPicture *picture;

  if (found.index == AC_NONE || strchr (name, '"') != NULL)
    {
      ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The game would not find a patch called %s"), shown);
      return NULL;
    }
  type = ac_game_get_type (context->game, found.list, found.index);
  if (media != NULL && !media->more_pictures && !g_str_equal (type->mime, AC_TYPE_PATCH)
      && !g_strv_contains (media->pictures, type->mime))
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED,
               _ ("%s cannot use %s as a patch. Convert it to a Doom picture first"),
               context->game->label, shown);
      return NULL;
    }
  picture = ac_picture_load_lump (context, found.list, found.index, error);
  if (picture == NULL)
    ac_fail_at (error, name);
  return picture;
}

static gboolean
append_texture (const AcPictureContext *context, GString *text, const AcTextureManner *manner,
                const char *name, const char *patch, GError **error)
{
  g_autoptr (AcPicture) picture = load_patch (context, patch, error);

  if (picture != NULL)
    ac_texture_text_append (text, manner, name, (int) picture->width, (int) picture->height, patch);
  return picture != NULL;
}

static AcTextureManner
get_manner (const AcGame *game, const GString *text, const AcTextureDefs *defs)
{
  const AcTextureDef *like = NULL;
  AcTextureManner manner;

  for (guint i = 0; defs != NULL && i < defs->textures->len; i++)
    if (ac_texture_def_at (defs, i)->lump == 0)
      like = ac_texture_def_at (defs, i);
  manner = ac_texture_text_get_manner (text, like);
  if (game->pictures.plain_textures)
    manner.keyword = "WallTexture";
  return manner;
}

/* What is added after a mistake, or inside an open comment, would not be read. */
static gboolean
check_end (const AcTextureDefs *defs, GError **error)
{
  if (defs->open_comment == AC_COMMENT_BLOCK)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("Line %u: Close this comment first."),
                    defs->comment.line);
  return ac_textures_check (defs, error);
}

static gboolean
set_patch (const AcPictureContext *context, GString *text, const AcPatchDef *patch,
           const AcPatchDef *wanted, GError **error)
{
  guint n_styles = ac_textures_count_styles (context->game);
  g_autoptr (AcPicture) picture = NULL;

  if (MIN (wanted->x, wanted->y) < G_MININT16 || MAX (wanted->x, wanted->y) > G_MAXINT16)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A patch’s position runs from %d to %d"),
                    G_MININT16, G_MAXINT16);
  if ((wanted->style != patch->style && wanted->style >= MAX (n_styles, 1))
      || (n_styles == 0
          && (wanted->flip_x > patch->flip_x || wanted->flip_y > patch->flip_y
              || wanted->alpha < patch->alpha)))
    return ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("%s cannot draw a patch in that way"),
                    context->game->label);
  if (!g_str_equal (wanted->name, patch->name)
      && (picture = load_patch (context, wanted->name, error)) == NULL)
    return FALSE;
  ac_texture_text_set_patch (text, patch, wanted);
  return TRUE;
}

static gboolean
change_texture (const AcPictureContext *context, GString *text, const AcTextureDef *texture,
                const AcTextureEdit *edit, const char *name, GError **error)
{
  g_autoptr (AcPicture) picture = NULL;

  switch (edit->action)
    {
    case AC_TEXTURE_DUPLICATE:
      ac_texture_text_duplicate (text, texture, name);
      return TRUE;
    case AC_TEXTURE_DELETE:
      ac_texture_text_remove (text, texture);
      return TRUE;
    case AC_TEXTURE_RENAME:
      ac_text_replace (text, texture->name_span, name);
      return TRUE;
    case AC_TEXTURE_RESIZE:
      if (MIN (edit->width, edit->height) < 1)
        return ac_fail (error, AC_ERROR_INVALID, _ ("A texture is at least 1×1 pixels"));
      ac_texture_text_resize (text, texture, edit->width, edit->height);
      return ac_picture_check_size (edit->width, edit->height, error);
    case AC_TEXTURE_ADD_PATCH:
      picture = load_patch (context, edit->value.name, error);
      ac_texture_text_add_patch (text, texture, edit->value.name);
      return picture != NULL;
    case AC_TEXTURE_REMOVE_PATCH:
      ac_text_remove (text, texture->patches[edit->patch].span);
      return texture->n_patches > 1
             || ac_fail (error, AC_ERROR_INVALID, _ ("A texture needs at least one patch"));
    case AC_TEXTURE_RAISE_PATCH:
      ac_text_swap (text, texture->patches[edit->patch].span,
                    texture->patches[edit->patch + 1].span);
      return TRUE;
    default:
      return set_patch (context, text, &texture->patches[edit->patch], &edit->value, error);
    }
}

static const AcTextureDef *
find_texture (const AcTextureDefs *defs, const AcTextureEdit *edit, GError **error)
{
  const AcTextureDef *texture =
      edit->texture < defs->textures->len ? ac_texture_def_at (defs, edit->texture) : NULL;
  guint64 n_patches = edit->action >= AC_TEXTURE_REMOVE_PATCH
                          ? (guint64) edit->patch + 1 + (edit->action == AC_TEXTURE_RAISE_PATCH)
                          : 0;

  if (texture != NULL && g_str_equal (texture->name, edit->expected)
      && texture->n_patches >= n_patches)
    return texture;
  ac_fail (error, AC_ERROR_CHANGED, _ ("The texture’s definition has changed in the meantime"));
  return NULL;
}

static gboolean
check_table_edit (const AcTextureDef *texture, const AcTextureEdit *edit, GError **error)
{
  const AcPatchDef *patch = &edit->value;

  if (edit->action == AC_TEXTURE_RESIZE)
    return MIN (edit->width, edit->height) >= 1
               ? ac_picture_check_size (edit->width, edit->height, error)
               : ac_fail (error, AC_ERROR_INVALID, _ ("A texture is at least 1×1 pixels"));
  if (edit->action == AC_TEXTURE_REMOVE_PATCH && texture->n_patches == 1)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A texture needs at least one patch"));
  return edit->action != AC_TEXTURE_SET_PATCH
         || (!patch->flip_x && !patch->flip_y && patch->style == AC_PATCH_COPY)
         || ac_fail (error, AC_ERROR_UNSUPPORTED,
                     _ ("In TEXTURE1 and TEXTURE2, a patch has no options"));
}

static AcList *
edit_binary (const AcPictureContext *context, guint index, const AcTextureDefs *defs,
             const AcTextureEdit *edit, GError **error)
{
  AcList *list = ac_stack_get_top (context->stack);
  const AcTextureDef *texture = NULL;
  g_autoptr (AcPicture) picture = NULL;

  if (!ac_textures_is_in_use (context, list, index))
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("A later lump of the same name hides this one"));
      return NULL;
    }
  if (edit->action != AC_TEXTURE_NEW
      && ((texture = find_texture (defs, edit, error)) == NULL
          || !check_table_edit (texture, edit, error)))
    return NULL;
  if ((edit->action == AC_TEXTURE_NEW || edit->action == AC_TEXTURE_ADD_PATCH
       || (edit->action == AC_TEXTURE_SET_PATCH
           && !g_str_equal (edit->value.name, texture->patches[edit->patch].name)))
      && (picture = load_patch (context, edit->value.name, error)) == NULL)
    return NULL;
  return ac_tables_edit (context->game, context->stack,
                         ac_name_base (list->entries[index]->name)[7] == '2', edit, picture, error);
}

static AcList *
add_texture (const AcPictureContext *context, guint index, const AcTextureDefs *defs,
             const char *name, const char *patch, GError **error)
{
  AcList *list = ac_stack_get_top (context->stack);
  g_autoptr (GString) text = ac_textures_read_text (list, index, error);
  AcTextureManner manner;

  if (text == NULL)
    return NULL;
  manner = get_manner (context->game, text, defs);
  return append_texture (context, text, &manner, name, patch, error)
             ? ac_textures_store_text (list, index, NULL, text, error)
             : NULL;
}

static AcList *
follow_in_animations (const AcPictureContext *context, AcList *edited, const AcTextureEdit *edit,
                      const char *name, GError **error)
{
  g_autoptr (GArray) number = ac_selection_new_range (edit->texture, 1);
  g_autoptr (GArray) frame = ac_animation_frames_of_definitions (
      context->game, ac_stack_get_top (context->stack), edit->lump, number);

  if (frame->len == 0 || (edit->action != AC_TEXTURE_RENAME && edit->action != AC_TEXTURE_DELETE))
    return ac_list_ref (edited);
  return ac_animations_follow (context->game, context->stack, edited, ac_selection_at (frame, 0),
                               edit->action == AC_TEXTURE_RENAME ? name : NULL, error);
}

static AcList *
edit_text (const AcPictureContext *context, guint index, const AcTextureDef *texture,
           const AcTextureEdit *edit, const char *name, GError **error)
{
  AcList *list = ac_stack_get_top (context->stack);
  g_autoptr (GString) before = NULL;
  g_autoptr (GString) text = NULL;
  g_autoptr (AcList) edited = NULL;

  if (texture->lump != 0 && (index = ac_list_find_id (list, texture->lump)) == AC_NONE)
    ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("The texture is included from another archive"));
  else
    before = ac_textures_read_text (list, index, error);
  if (before == NULL)
    return NULL;

  text = g_string_new_len (before->str, (gssize) before->len);
  if (!change_texture (context, text, texture, edit, name, error))
    return NULL;
  if (g_string_equal (text, before))
    return ac_list_ref (list);
  edited = ac_textures_store_text (list, index, NULL, text, error);
  return follow_in_animations (context, edited, edit, name, error);
}

static AcList *
edit_one (const AcGame *game, AcStack *stack, const AcTextureEdit *edit, GError **error)
{
  AcPictureContext context = ac_game_get_picture_context (game, stack);
  AcList *list = ac_stack_get_top (stack);
  guint index = ac_list_find_id (list, edit->lump);
  gboolean adds = edit->action == AC_TEXTURE_NEW || edit->action == AC_TEXTURE_DUPLICATE;
  g_autofree char *name = g_ascii_strup (edit->name, -1);
  g_autoptr (AcTextureDefs) defs = NULL;
  const AcTextureDef *texture;

  if (index == AC_NONE || ac_textures_get_kind (list, index) == AC_TEXTURES_NONE)
    ac_fail (error, AC_ERROR_CHANGED, _ ("The lump that defines the texture is gone"));
  else
    defs = ac_textures_read (&context, list, index, error);
  if (defs == NULL)
    return NULL;

  if (edit->action == AC_TEXTURE_RENAME && g_str_equal (name, edit->expected))
    return ac_list_ref (list);
  if ((adds && !check_end (defs, error))
      || ((adds || edit->action == AC_TEXTURE_RENAME)
          && !ac_textures_check_name (game, list, name, error)))
    return NULL;
  if (ac_textures_get_kind (list, index) == AC_TEXTURES_BINARY)
    return edit_binary (&context, index, defs, edit, error);
  if (edit->action == AC_TEXTURE_NEW)
    return add_texture (&context, index, defs, name, edit->value.name, error);
  texture = find_texture (defs, edit, error);
  return texture != NULL ? edit_text (&context, index, texture, edit, name, error) : NULL;
}

AcList *
ac_textures_edit (const AcGame *game, AcStack *base, AcList *list, const AcTextureEdit *edits,
                  guint count, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcList) edited = ac_list_ref (list);

  for (guint i = 0; edited != NULL && i < count; i++)
    {
      g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, base, edited);

      g_clear_pointer (&edited, ac_list_unref);
      if (!g_cancellable_set_error_if_cancelled (cancellable, error))
        edited = edit_one (game, stack, &edits[i], error);
    }
  return g_steal_pointer (&edited);
}

/* FALSE with no error for a lump that is passed over. */
static gboolean
append_picture (const AcPictureContext *context, GString *text, const AcTextureManner *manner,
                AcTextureTables *tables, guint index, GError **error)
{
  g_autoptr (AcPicture) picture = NULL;
  AcList *list = ac_stack_get_top (context->stack);
  g_autoptr (GError) refusal = NULL;
  AcDefinition found;
  char name[9];

  if (ac_list_is_folder_entry (list, index)
      || !ac_type_is_picture (ac_game_get_type (context->game, list, index)))
    return FALSE;
  ac_name_to_upper (ac_names (list)->names[index].short_name, name);
  if (!ac_textures_check_name (context->game, list, name, &refusal))
    {
      if (refusal->code != AC_ERROR_EXISTS)
        g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  found = ac_resolve (context->game, context->stack, AC_NAME_PATCH, name);
  if (found.list != list || found.index != index)
    return ac_fail (
        error, AC_ERROR_INVALID,
        _ ("The game would not take this picture for the patch %s. Give it a name of its own in capitals, among the patches"),
        name);
  if (tables == NULL)
    return append_texture (context, text, manner, name, name, error);
  if (ac_texture_tables_find (tables, name) != AC_NONE
      || (picture = load_patch (context, name, error)) == NULL)
    return FALSE;
  ac_tables_add_texture (tables, AC_TABLE_TEXTURE1, name, name, (int) picture->width,
                         (int) picture->height);
  return TRUE;
}

AcList *
ac_textures_make (const AcGame *game, AcStack *stack, GArray *selection, AcId *lump, guint *count,
                  GError **error)
{
  AcPictureContext context = ac_game_get_picture_context (game, stack);
  AcList *list = ac_stack_get_top (stack), *edited;
  gboolean is_binary = ac_game_has (game, only_tables);
  guint index = is_binary ? AC_NONE : find_text_lump (list);
  g_autoptr (AcTextureTables) tables = NULL;
  g_autoptr (GString) text = ac_textures_read_text (list, index, error);
  g_autoptr (AcTextureDefs) defs = NULL;
  AcTextureManner manner;

  if (text == NULL || (is_binary && (tables = ac_tables_load_to_extend (stack, error)) == NULL))
    return NULL;
  if (index != AC_NONE
      && ((defs = ac_textures_read (&context, list, index, error)) == NULL
          || !check_end (defs, error)))
    {
      ac_fail_at (error, list->entries[index]->name);
      return NULL;
    }

  manner = get_manner (game, text, defs);
  *count = 0;
  for (guint i = 0; i < selection->len; i++)
    {
      g_autoptr (GError) failure = NULL;

      *count += append_picture (&context, text, &manner, tables, ac_selection_at (selection, i),
                                &failure);
      if (failure != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          ac_fail_at (error, list->entries[ac_selection_at (selection, i)]->name);
          return NULL;
        }
    }
  if (*count == 0)
    {
      ac_fail (error, AC_ERROR_EXISTS, _ ("Each picture that is selected is a texture already"));
      return NULL;
    }
  edited = is_binary ? ac_tables_store (game, list, tables, error)
                     : ac_textures_store_text (list, index, "TEXTURES", text, error);
  if (edited != NULL)
    *lump = edited
                ->entries[is_binary ? ac_resolve_in (game, edited, AC_NAME_LUMP, "TEXTURE1")
                                    : find_text_lump (edited)]
                ->id;
  return edited;
}

static void
add_choice (GPtrArray *names, GHashTable *seen, const char *name)
{
  char *upper = g_ascii_strup (name, -1);

  if (g_hash_table_contains (seen, upper))
    g_free (upper);
  else
    {
      g_hash_table_add (seen, upper);
      g_ptr_array_add (names, upper);
    }
}

/* `loose` asks for the pictures outside the places for patches. */
static void
add_patch_choices (const AcGame *game, AcList *list, gboolean loose, GPtrArray *names,
                   GHashTable *seen)
{
  for (guint i = 0; i < list->length; i++)
    {
      AcSection section = ac_sections_get (list, i);
      const char *name = ac_names (list)->names[i].short_name;
      const AcType *type = NULL;

      if (loose == (section == AC_SECTION_PATCHES || section == AC_SECTION_TEXTURES)
          || ac_game_is_sprite (game, list, i) || ac_blob_get_size (list->entries[i]->blob) == 0
          || ac_resolve_in (game, list, AC_NAME_PATCH, name) != i)
        continue;
      type = loose ? ac_game_get_type (game, list, i) : ac_game_peek_type (game, list, i);
      if (type == NULL || (ac_type_is_picture (type) && !g_str_equal (type->mime, AC_TYPE_FLAT)))
        add_choice (names, seen, name);
    }
}

GPtrArray *
ac_textures_dup_choices (const AcGame *game, AcStack *stack, AcNameKind kind)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (guint layer = n_layers; layer-- > 0;)
    {
      const AcTextureList *textures = ac_texture_list (game, layers[layer]);

      if (kind == AC_NAME_PATCH)
        add_patch_choices (game, layers[layer], FALSE, names, seen);
      if (kind == AC_NAME_PATCH && layer == n_layers - 1)
        add_patch_choices (game, layers[layer], TRUE, names, seen);
      for (guint i = 0; i < textures->textures->len; i++)
        {
          const AcListedTexture *listed = ac_texture_list_at (textures, i);
          const AcTextureDef *def = listed->is_binary ? NULL : listed->definition;

          if (kind != AC_NAME_PATCH)
            add_choice (names, seen, listed->name);
          /* A WAD may keep its patches between no markers. */
          for (guint p = 0; kind == AC_NAME_PATCH && def != NULL && p < def->n_patches; p++)
            if (ac_resolve (game, stack, kind, def->patches[p].name).index != AC_NONE)
              add_choice (names, seen, def->patches[p].name);
        }
    }
  return names;
}
