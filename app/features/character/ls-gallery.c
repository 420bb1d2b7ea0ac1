#include "features/character/ls-gallery.h"

#include "index/ac-resolve.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"

#define MOST_ZOOM 4
/* Other poses are mostly larger than the standing one, and should keep its scale. */
#define STANDING_SHARE 0.9
#define MISSING_OPACITY 0.45

typedef struct
{
  const char *group;
  char *title;
  char *note;
  LsReel *reel;
  gboolean is_repainted;

  const char *animation;
  guint frame;
  const AcSkinPicture *graphic; /* if it is no frame */
  gboolean is_missing;
  AcId lump;      /* one of this archive's to go to, or 0 */
  guint stand_in; /* the animation that is shown for a missing one, or AC_NONE */
} Tile;

/* What a worker makes of the character in one form, from one side. */
typedef struct
{
  LsCharacter *source;
  gboolean is_super;
  guint side;

  GArray *tiles;
  GHashTable *reels; /* by AcSprite */
  LsReel *standing;
  double zoom;
} Showing;

typedef struct
{
  GtkWidget *button;
  LsReelView *view;
  GtkInscription *note;
} TileWidgets;

struct _LsGallery
{
  GtkBox parent_instance;

  LsCharacter *source;
  gboolean is_super;
  guint side;
  guint8 *palette;

  Showing shown;
  GArray *widgets; /* TileWidgets, for each of the tiles shown */
  gboolean is_playing;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LsGallery, ls_gallery, GTK_TYPE_BOX)

#define tile_at(showing, i) (&g_array_index ((showing)->tiles, Tile, (i)))
#define widgets_at(self, i) (&g_array_index ((self)->widgets, TileWidgets, (i)))

/* In the worker */

static const char *
get_title (const AcCharacterAnimation *animation)
{
  return animation->label != NULL ? animation->label : animation->name;
}

static AcId
get_own_id (const Showing *self, AcSpriteSource source)
{
  return source.list == self->source->context->list ? source.list->entries[source.index]->id : 0;
}

static LsReel *
get_reel (Showing *self, const AcSprite *sprite, guint tics)
{
  LsReel *reel = g_hash_table_lookup (self->reels, sprite);

  if (reel != NULL)
    return reel;
  reel = ls_reel_new (tics);
  g_hash_table_insert (self->reels, (gpointer) sprite, reel);
  for (guint frame = 0; frame < sprite->frames->len; frame++)
    {
      gboolean mirrored;
      AcSpriteSource source =
          ac_character_find_frame (self->source->character, sprite, frame, self->side, &mirrored);

      ls_reel_add (reel, self->source->context, source, mirrored);
    }
  ls_reel_fit (reel, self->zoom);
  return reel;
}

static void
add_animation (Showing *self, guint number)
{
  const AcCharacter *character = self->source->character;
  const AcCharacterAnimation *wanted = ac_character_animation_at (character, number);
  gboolean is_super = self->is_super, mirrored;
  guint found = ac_character_resolve (character, number, &is_super);
  const AcCharacterAnimation *shown = ac_character_animation_at (character, found);
  const AcSprite *sprite = shown->sprites[is_super];
  guint count = sprite->frames->len;
  g_autofree char *name = ac_name_to_display (wanted->name);
  Tile tile = { wanted->group,
                ac_name_to_display (get_title (wanted)),
                .reel = ls_reel_ref (get_reel (self, sprite, shown->tics)),
                .is_repainted = TRUE,
                .animation = wanted->name,
                .is_missing = found != number || is_super != self->is_super || count == 0,
                .stand_in = count > 0 ? found : AC_NONE };

  if (!tile.is_missing)
    {
      tile.note =
          g_strdup_printf (ngettext ("%s · %u frame", "%s · %u frames", count), name, count);
      tile.lump =
          get_own_id (self, ac_character_find_frame (character, sprite, 0, self->side, &mirrored));
      if (tile.lump == 0 && ac_selection_at (sprite->lumps, 0) < character->list->length)
        tile.lump = character->list->entries[ac_selection_at (sprite->lumps, 0)]->id;
    }
  else if (count == 0)
    tile.note = g_strdup (_ ("Missing"));
  else if (found == number)
    tile.note = g_strdup (_ ("Uses the normal form"));
  else
    tile.note = g_strdup_printf (_ ("Uses %s"), get_title (shown));
  g_array_append_val (self->tiles, tile);
}

static void
add_picture (Showing *self, const AcSkinPicture *picture)
{
  gboolean is_missing;
  AcSpriteSource source =
      ac_character_find_picture (self->source->character, picture, self->is_super, &is_missing);
  Tile tile = { _ ("Menus and Icons"),
                g_strdup (_ (picture->label)),
                .reel = ls_reel_new (1),
                .is_repainted = picture->is_repainted,
                .animation = picture->animation,
                .frame = picture->frame,
                .graphic = picture->key != NULL ? picture : NULL,
                .is_missing = is_missing,
                .lump = is_missing ? 0 : get_own_id (self, source),
                .stand_in = AC_NONE };

  tile.note = is_missing
                  ? g_strdup (_ ("Missing"))
                  : ac_name_to_display (ac_name_base (source.list->entries[source.index]->name));
  ls_reel_add (tile.reel, self->source->context, source, FALSE);
  ls_reel_fit (tile.reel, MOST_ZOOM);
  g_array_append_val (self->tiles, tile);
}

static void
make_tiles (LsContext *context, gpointer data, GCancellable *cancellable)
{
  Showing *self = data;
  const AcCharacter *character = self->source->character;
  const AcSkinPicture *picture = character->game->characters->pictures;
  gboolean is_super = self->is_super;
  const AcCharacterAnimation *standing =
      ac_character_animation_at (character, ac_character_resolve (character, 0, &is_super));

  self->standing = get_reel (self, standing->sprites[is_super], standing->tics);
  self->zoom = ls_reel_fit (self->standing, MOST_ZOOM);
  self->zoom = ls_reel_fit (self->standing,
                            self->zoom >= 1 ? (int) self->zoom : self->zoom * STANDING_SHARE);

  for (guint i = 0; i < character->animations->len && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const AcCharacterAnimation *animation = ac_character_animation_at (character, i);

      /* The pictures come after the first group, which is what the player sees most. */
      for (; picture->label != NULL && animation->group != standing->group; picture++)
        add_picture (self, picture);
      if (animation->is_listed)
        add_animation (self, i);
    }
}

static void
clear_tile (gpointer data)
{
  Tile *tile = data;

  g_free (tile->title);
  g_free (tile->note);
  ls_reel_unref (tile->reel);
}

static gpointer
new_showing (gpointer owner)
{
  LsGallery *self = owner;
  Showing showing = { ls_character_ref (self->source),
                      self->is_super,
                      self->side,
                      g_array_new (FALSE, FALSE, sizeof (Tile)),
                      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ls_reel_unref),
                      .zoom = MOST_ZOOM };

  g_array_set_clear_func (showing.tiles, clear_tile);
  return g_memdup2 (&showing, sizeof showing);
}

static void
clear_showing (Showing *self)
{
  g_clear_pointer (&self->tiles, g_array_unref);
  g_clear_pointer (&self->reels, g_hash_table_unref);
  g_clear_pointer (&self->source, ls_character_unref);
  self->standing = NULL;
}

static void
free_showing (gpointer showing)
{
  clear_showing (showing);
  g_free (showing);
}

/* A click on a tile */

typedef struct
{
  LsCharacter *source;
  const char *animation; /* lent by `source` */
  gboolean is_super;
  guint frame;
  const AcSkinPicture *graphic;
  char *path; /* of the file to make that from */
} Gap;

static Gap *
copy_gap (Gap gap)
{
  ls_character_ref (gap.source);
  gap.path = g_strdup (gap.path);
  return g_memdup2 (&gap, sizeof gap);
}

static void
free_gap (gpointer gap)
{
  ls_character_unref (((Gap *) gap)->source);
  g_free (((Gap *) gap)->path);
  g_free (gap);
}

static AcList *
copy_stand_in (const AcCharacter *character, gpointer data, GError **error)
{
  const Gap *gap = data;

  return ac_character_copy_fallback (character, gap->animation, gap->is_super, error);
}

static void
fill_gap (gpointer tab, gboolean imports, gpointer data)
{
  const Gap *gap = data;

  if (imports)
    ls_character_import (gap->source, tab, gap->animation, gap->is_super, gap->frame);
  else
    ls_character_edit (gap->source, tab, _ ("Copy an animation"), LS_EDIT_DEFAULT, copy_stand_in,
                       copy_gap (*gap), free_gap);
}

static AcList *
set_graphic (const AcCharacter *character, gpointer data, GError **error)
{
  const Gap *gap = data;
  g_autoptr (AcBlob) file = ac_blob_open (gap->path, error);

  return file != NULL ? ac_character_set_graphic (character, gap->graphic, file, error) : NULL;
}

static void
on_graphic_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Gap gap = *(Gap *) data;

  gap.path = (char *) paths[0];
  ls_character_edit (gap.source, tab, _ ("Add a picture"), LS_EDIT_DEFAULT, set_graphic,
                     copy_gap (gap), free_gap);
}

static void
on_clicked (LsGallery *self, GtkWidget *button)
{
  const Tile *tile =
      tile_at (&self->shown, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "tile")));
  Gap gap = { self->shown.source, tile->animation, self->shown.is_super, tile->frame,
              tile->graphic };
  LsChooser chooser = { LS_CHOOSE_FILE, _ ("Choose a Picture"), "import", .filter = _ ("Pictures"),
                        .extensions = LS_PICTURE_EXTENSIONS };
  LsTab *tab = ls_tab_around (self);
  g_autofree char *heading = g_strdup_printf (_ ("Draw %s?"), tile->title);
  LsQuestion question = {
    heading,
    _ ("Import its frames from a sheet, GIF or Aseprite file, or start from a copy of those that the game shows in its place."),
    _ ("_Import…"), .other = _ ("Start From a C_opy")
  };

  if (tile->lump != 0)
    ls_tab_reveal (tab, tile->lump, 0);
  else if (tile->graphic != NULL)
    ls_choose (tab, &chooser, on_graphic_chosen, copy_gap (gap), free_gap);
  else if (tile->is_missing && tile->stand_in != AC_NONE)
    ls_ask (tab, &question, fill_gap, copy_gap (gap), free_gap);
  else
    fill_gap (tab, TRUE, &gap);
}

/* The widgets */

static GtkFlowBox *
add_group (LsGallery *self, const char *title)
{
  GtkWidget *flow =
      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                    "max-children-per-line", 24, "halign", GTK_ALIGN_START, NULL);

  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "css-classes",
                                (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (GTK_BOX (self), flow);
  return GTK_FLOW_BOX (flow);
}

static GtkWidget *
new_text (const char *text, const char *const *classes)
{
  return g_object_new (GTK_TYPE_INSCRIPTION, "text", text, "xalign", 0.5, "text-overflow",
                       GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "css-classes", classes, NULL);
}

static void
add_tile (LsGallery *self, GtkFlowBox *flow, const Tile *tile)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  TileWidgets widgets = {
    g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL),
    g_object_new (LS_TYPE_REEL_VIEW, "margin-bottom", 6, NULL),
    GTK_INSCRIPTION (new_text (NULL, (const char *[]){ "caption", "dim-label", NULL })),
  };

  gtk_box_append (GTK_BOX (box), GTK_WIDGET (widgets.view));
  gtk_box_append (GTK_BOX (box), new_text (tile->title, (const char *[]){ NULL }));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (widgets.note));
  gtk_flow_box_append (flow, g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", widgets.button,
                                           "focusable", FALSE, NULL));
  g_object_set_data (G_OBJECT (widgets.button), "tile", GUINT_TO_POINTER (self->widgets->len));
  ls_follow (widgets.button, "clicked", on_clicked, self);
  g_array_append_val (self->widgets, widgets);
}

static void
remove_tiles (LsGallery *self)
{
  g_array_set_size (self->widgets, 0);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL;)
    gtk_box_remove (GTK_BOX (self), child);
}

static gboolean
has_same_tiles (LsGallery *self, const Showing *showing)
{
  gboolean is_same = self->widgets->len == showing->tiles->len;

  for (guint i = 0; is_same && i < showing->tiles->len; i++)
    is_same = g_str_equal (tile_at (&self->shown, i)->title, tile_at (showing, i)->title);
  return is_same;
}

static void
repaint (LsGallery *self)
{
  for (guint i = 0; i < self->widgets->len; i++)
    ls_reel_view_set_palette (widgets_at (self, i)->view,
                              tile_at (&self->shown, i)->is_repainted ? self->palette : NULL);
}

static void
show_tiles (gpointer owner, gpointer data)
{
  LsGallery *self = owner;
  GtkFlowBox *flow = NULL;

  if (!has_same_tiles (self, data))
    remove_tiles (self);
  clear_showing (&self->shown);
  self->shown = *(Showing *) data;
  *(Showing *) data = (Showing){ NULL };

  for (guint i = 0; i < self->shown.tiles->len; i++)
    {
      const Tile *tile = tile_at (&self->shown, i);
      g_autofree char *label = g_strdup_printf ("%s: %s", tile->title, tile->note);

      if (i == self->widgets->len)
        {
          if (i == 0 || !g_str_equal (tile->group, tile[-1].group))
            flow = add_group (self, tile->group);
          add_tile (self, flow, tile);
        }
      ls_widget_set_label (widgets_at (self, i)->button, label);
      gtk_inscription_set_text (widgets_at (self, i)->note, tile->note);
      ls_reel_view_set_reel (widgets_at (self, i)->view, tile->reel);
      gtk_widget_set_opacity (GTK_WIDGET (widgets_at (self, i)->view),
                              tile->is_missing ? MISSING_OPACITY : 1);
    }
  repaint (self);
}

static const LsLatestJob tiling = { new_showing, make_tiles, show_tiles, free_showing };

void
ls_gallery_show (LsGallery *self, LsCharacter *character, gboolean is_super, guint side)
{
  g_clear_pointer (&self->source, ls_character_unref);
  self->source = character != NULL ? ls_character_ref (character) : NULL;
  self->is_super = is_super;
  self->side = side;
  if (character != NULL)
    ls_latest_job_request (&tiling, self, ls_tab_around (self));
  else
    {
      ls_latest_job_cancel (self);
      remove_tiles (self);
      clear_showing (&self->shown);
    }
}

void
ls_gallery_set_palette (LsGallery *self, const guint8 *palette)
{
  g_free (self->palette);
  self->palette = g_memdup2 (palette, AC_PALETTE_SIZE);
  repaint (self);
}

LsReel *
ls_gallery_get_standing (LsGallery *self)
{
  return self->shown.standing;
}

static gboolean
on_tic (gpointer data)
{
  LsGallery *self = data;
  guint tic = (guint) (g_get_monotonic_time () * AC_TICS_PER_SECOND / G_USEC_PER_SEC);

  for (guint i = 0; i < self->widgets->len; i++)
    ls_reel_view_set_time (widgets_at (self, i)->view, tic);
  return G_SOURCE_CONTINUE;
}

/* Below the priority of other work, which a slow display must not starve. */
static void
update_timer (LsGallery *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->is_playing && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->timer =
        g_timeout_add_full (G_PRIORITY_LOW, 1000 / AC_TICS_PER_SECOND, on_tic, self, NULL);
}

void
ls_gallery_set_playing (LsGallery *self, gboolean is_playing)
{
  self->is_playing = is_playing;
  update_timer (self);
}

static void
ls_gallery_finalize (GObject *object)
{
  LsGallery *self = LS_GALLERY (object);

  g_clear_pointer (&self->source, ls_character_unref);
  clear_showing (&self->shown);
  g_array_unref (self->widgets);
  g_free (self->palette);
  G_OBJECT_CLASS (ls_gallery_parent_class)->finalize (object);
}

static void
ls_gallery_class_init (LsGalleryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ls_gallery_finalize;
}

static void
ls_gallery_init (LsGallery *self)
{
  self->widgets = g_array_new (FALSE, FALSE, sizeof (TileWidgets));
  self->is_playing = TRUE;
  g_signal_connect (self, "map", G_CALLBACK (update_timer), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (update_timer), NULL);
}
