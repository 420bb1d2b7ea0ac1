#include "media/picture/ac-texture.h"

#include "media/picture/ac-flat.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-texture-colour.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

/* Below the first alpha a translucent patch is not drawn; above the second, it is solid. */
#define ALPHA_UNSEEN 23
#define ALPHA_SOLID 231

/* How many other textures one may be made of, in all. It also ends a circle. */
#define MOST_INNER_TEXTURES 64

static AcPicture *render (const AcPictureContext *context, const char *name, guint *n_inner,
                          GCancellable *cancellable, GError **error);

static guint
find_patch (const AcPictureContext *context, const AcPatchDef *patch, AcList **list)
{
  guint index = AC_NONE;

  if (context->wide_textures && (strchr (patch->name, '/') != NULL || strlen (patch->name) > 8))
    return ac_stack_find (context->stack, patch->name, AC_LOOKUP_ANY, list);
  if (patch->is_sprite || patch->is_graphic)
    index = ac_stack_find (context->stack, patch->name,
                           patch->is_sprite ? AC_LOOKUP_SPRITE : AC_LOOKUP_GRAPHIC, list);
  return index != AC_NONE ? index
                          : ac_stack_find (context->stack, patch->name, AC_LOOKUP_PATCH, list);
}

static AcPicture *
load_patch (const AcPictureContext *context, const guint8 *palette, const AcPatchDef *patch,
            guint *n_inner, GCancellable *cancellable, char **problem)
{
  g_autofree char *shown = ac_name_to_display (patch->name);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcPicture) picture = NULL;
  AcList *list;
  guint index = find_patch (context, patch, &list);

  if (index == AC_NONE && context->wide_textures && ++*n_inner <= MOST_INNER_TEXTURES)
    picture = render (context, patch->name, n_inner, cancellable, NULL);
  if (index == AC_NONE)
    {
      if (picture == NULL)
        *problem =
            g_strdup_printf (_ ("The patch %s is in neither the archive nor the base game"), shown);
      return g_steal_pointer (&picture);
    }
  picture = ac_picture_load_lump (context, list, index, &error);
  if (picture == NULL)
    {
      *problem = g_strdup_printf (_ ("The patch %s cannot be read: %s"), shown, error->message);
      return NULL;
    }
  return palette != NULL && (!context->wide_textures || patch->tint.kind == AC_TINT_RANGES)
             ? ac_picture_match (picture, palette)
             : g_steal_pointer (&picture);
}

static gboolean
check_work (guint64 pixels, GError **error)
{
  return pixels <= (guint64) AC_TEXTURE_MAX_WORK
         || ac_fail (error, AC_ERROR_LIMIT,
                     _ ("The texture’s patches have more than %d pixels in all"),
                     AC_TEXTURE_MAX_WORK);
}

static AcTexturePatches *
load_patches (const AcPictureContext *context, const AcTextureDef *texture, guint *n_inner,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (AcTexturePatches) self = g_atomic_rc_box_new0 (AcTexturePatches);
  g_autoptr (GHashTable) first_uses = g_hash_table_new (g_str_hash, g_str_equal);
  guint64 pixels = 0;

  self->count = texture->n_patches;
  self->pictures = g_new0 (AcPicture *, self->count);
  self->problems = g_new0 (char *, self->count);
  self->stack = ac_stack_ref (context->stack);
  self->palette = ac_stack_get_palette (context->stack, NULL);
  self->hole = context->naming->flat_hole;
  self->true_colour = context->wide_textures;
  for (guint i = 0; i < self->count; i++)
    {
      const AcPatchDef *patch = &texture->patches[i];
      gboolean is_plain =
          !patch->is_sprite && !patch->is_graphic && patch->tint.kind == AC_TINT_NONE;
      AcPicture **first = is_plain ? g_hash_table_lookup (first_uses, patch->name) : NULL;

      if (first != NULL)
        {
          self->pictures[i] = *first != NULL ? ac_picture_ref (*first) : NULL;
          self->problems[i] = g_strdup (self->problems[first - self->pictures]);
        }
      else
        {
          self->pictures[i] =
              load_patch (context, self->palette, patch, n_inner, cancellable, &self->problems[i]);
          if (is_plain)
            g_hash_table_insert (first_uses, (gpointer) patch->name, &self->pictures[i]);
        }
      if (self->problems[i] == NULL && patch->tint.kind == AC_TINT_OTHER)
        self->problems[i] = g_strdup_printf (
            _ ("Lumpsmith cannot recolour patch %u as its Translation or Blend asks"), i + 1);
      pixels += self->pictures[i] != NULL ? ac_picture_count (self->pictures[i]) : 0;
      if (g_cancellable_set_error_if_cancelled (cancellable, error) || !check_work (pixels, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

AcTexturePatches *
ac_texture_patches_load (const AcPictureContext *context, const AcTextureDef *texture,
                         GCancellable *cancellable, GError **error)
{
  return load_patches (context, texture, &(guint){ 0 }, cancellable, error);
}

AcTexturePatches *
ac_texture_patches_ref (AcTexturePatches *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_patches (gpointer data)
{
  AcTexturePatches *self = data;

  for (guint i = 0; i < self->count; i++)
    {
      g_clear_pointer (&self->pictures[i], ac_picture_unref);
      g_free (self->problems[i]);
    }
  g_free (self->pictures);
  g_free (self->problems);
  ac_stack_unref (self->stack);
}

void
ac_texture_patches_unref (AcTexturePatches *self)
{
  g_atomic_rc_box_release_full (self, clear_patches);
}

static int
blend (const AcPatchDef *patch, int under, int over)
{
  /* The game has a table for each tenth of translucency. */
  int tenths = (8 * patch->alpha + 31) / 232 + 1;
  int scaled = over * patch->alpha / 256;

  switch (patch->style)
    {
    case AC_PATCH_ADD:
      return under + scaled;
    case AC_PATCH_SUBTRACT:
      return under - scaled;
    case AC_PATCH_REVERSE_SUBTRACT:
      return scaled - under;
    case AC_PATCH_MODULATE:
      return under * over / 256;
    case AC_PATCH_TRANSLUCENT:
      return (over * tenths + under * (10 - tenths)) / 10;
    case AC_PATCH_COPY:
    default:
      return over;
    }
}

typedef struct
{
  AcPicture *result;
  const AcTexturePatches *patches;
  GHashTable *nearest; /* a blended colour's place in the palette */
} Canvas;

static void
snap_to_palette (Canvas *canvas, guint8 *colour)
{
  gpointer key = GUINT_TO_POINTER (ac_rgb (colour));
  const guint8 *match = g_hash_table_lookup (canvas->nearest, key);

  if (match == NULL)
    {
      match = canvas->patches->palette
              + (gsize) 3 * ac_palette_find_nearest (canvas->patches->palette, colour);
      g_hash_table_insert (canvas->nearest, key, (gpointer) match);
    }
  memcpy (colour, match, 3);
}

static void
draw_pixel (Canvas *canvas, const AcPatchDef *patch, const AcPicture *picture, gsize from,
            guint8 *to)
{
  const guint8 *colour = ac_picture_colour_at (picture, from);
  gboolean has_game_indices =
      picture->indices != NULL && (canvas->patches->palette != NULL || picture->n_colours == 0);

  if (patch->style == AC_PATCH_COPY
      || (patch->style == AC_PATCH_TRANSLUCENT && patch->alpha > ALPHA_SOLID))
    {
      memcpy (to, colour, 3);
      to[3] = canvas->patches->hole != 0 && has_game_indices
                      && picture->indices[from] == canvas->patches->hole
                  ? 0
                  : 255;
      return;
    }
  if ((to[3] == 0 && patch->alpha <= ALPHA_SOLID)
      || (patch->style == AC_PATCH_TRANSLUCENT && patch->alpha < ALPHA_UNSEEN))
    return;

  for (guint i = 0; i < 3; i++)
    {
      int value = blend (patch, to[i], colour[i]);

      to[i] = (guint8) CLAMP (value, 0, 255);
    }
  to[3] = 255;
  if (canvas->patches->palette != NULL)
    snap_to_palette (canvas, to);
}

typedef struct
{
  int left, top, width, height;
} Box;

/* Where the patch lies in the texture. */
static Box
get_box (const AcPatchDef *patch, const AcPicture *picture)
{
  AcOffsets offsets = patch->uses_offsets ? picture->offsets : (AcOffsets){ 0 };

  return (Box){ (gint16) patch->x - (gint16) offsets.left, (gint16) patch->y - (gint16) offsets.top,
                (int) (patch->turns % 2 ? picture->height : picture->width),
                (int) (patch->turns % 2 ? picture->width : picture->height) };
}

static gsize
locate_pixel (const AcPatchDef *patch, const AcPicture *picture, gsize column, gsize row)
{
  gsize x = patch->turns % 2 ? row : column, y = patch->turns % 2 ? column : row;

  if (patch->turns >= 2)
    x = picture->width - 1 - x;
  if (patch->turns == 1 || patch->turns == 2)
    y = picture->height - 1 - y;
  return (patch->flip_y ? picture->height - 1 - y : y) * picture->width
         + (patch->flip_x ? picture->width - 1 - x : x);
}

guint
ac_texture_find_patch_at (const AcTextureDef *texture, const AcTexturePatches *patches, int x,
                          int y)
{
  for (guint i = MIN (texture->n_patches, patches->count); i-- > 0;)
    {
      const AcPatchDef *patch = &texture->patches[i];
      const AcPicture *picture = patches->pictures[i];
      Box box = picture != NULL ? get_box (patch, picture) : (Box){ 0 };
      gint64 column = (gint64) x - box.left, row = (gint64) y - box.top;

      if (picture != NULL && column >= 0 && row >= 0 && column < box.width && row < box.height
          && ac_picture_alpha_at (picture, locate_pixel (patch, picture, column, row)) != 0)
        return i;
    }
  return AC_NONE;
}

static void
draw_patch (Canvas *canvas, const AcPatchDef *patch, const AcPicture *picture)
{
  AcPicture *result = canvas->result;
  Box box = get_box (patch, picture);
  int left = box.left, top = box.top;

  for (int y = MAX (0, -top); y < MIN (box.height, (int) result->height - top); y++)
    for (int x = MAX (0, -left); x < MIN (box.width, (int) result->width - left); x++)
      {
        gsize from = locate_pixel (patch, picture, x, y);
        guint8 *to = result->rgba + ((gsize) (top + y) * result->width + left + x) * 4;

        if (ac_picture_alpha_at (picture, from) == 0)
          continue;
        if (canvas->patches->true_colour)
          ac_texture_draw_true_colour (patch, picture, from, to);
        else
          draw_pixel (canvas, patch, picture, from, to);
      }
}

AcPicture *
ac_texture_compose (const AcTextureDef *texture, const AcTexturePatches *patches,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) nearest = g_hash_table_new (NULL, NULL);
  g_autoptr (AcPicture) result = NULL;

  if (texture->width <= 0 || texture->height <= 0)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The texture is %d×%d pixels"), texture->width,
               texture->height);
      return NULL;
    }
  result = ac_picture_new_rgba (texture->width, texture->height, error);
  for (guint i = 0; result != NULL && i < patches->count; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (patches->pictures[i] != NULL)
        draw_patch (&(Canvas){ result, patches, nearest }, &texture->patches[i],
                    patches->pictures[i]);
    }
  return g_steal_pointer (&result);
}

static gboolean
check_patches (const AcTexturePatches *patches, GError **error)
{
  for (guint i = 0; i < patches->count; i++)
    {
      const AcPicture *picture = patches->pictures[i];

      if (patches->problems[i] != NULL)
        return ac_fail (error, picture == NULL ? AC_ERROR_NOT_FOUND : AC_ERROR_UNSUPPORTED, "%s",
                        patches->problems[i]);
      if (picture->indices != NULL && picture->n_colours == 0
          && ac_stack_get_palette (patches->stack, error) == NULL)
        return FALSE;
    }
  return TRUE;
}

static AcPicture *
render (const AcPictureContext *context, const char *name, guint *n_inner,
        GCancellable *cancellable, GError **error)
{
  guint number;
  g_autoptr (AcTextureDefs) defs = ac_textures_find (context, name, &number, error);
  const AcTextureDef *texture =
      defs != NULL ? &g_array_index (defs->textures, AcTextureDef, number) : NULL;
  g_autoptr (AcTexturePatches) patches =
      texture != NULL ? load_patches (context, texture, n_inner, cancellable, error) : NULL;

  return patches != NULL && check_patches (patches, error)
             ? ac_texture_compose (texture, patches, cancellable, error)
             : NULL;
}

AcPicture *
ac_texture_render (const AcPictureContext *context, const char *name, GCancellable *cancellable,
                   GError **error)
{
  AcList *list;
  guint index = context->find_texture (context, name, &list);

  if (index != AC_NONE && ac_textures_get_kind (list, index) == AC_TEXTURES_NONE)
    return ac_picture_load_lump (context, list, index, error);
  return render (context, name, &(guint){ 0 }, cancellable, error);
}
