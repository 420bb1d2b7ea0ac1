/* Making and changing the textures and animations of an archive, in a form that its game loads. The
 * archive is the last layer of `stack`, and each edit gives its new list. These block. */
#pragma once

#include "index/ac-animations.h"

typedef enum
{
  AC_TEXTURE_NEW,       /* `name`, of the size of the patch `value.name`, which is all of it */
  AC_TEXTURE_DUPLICATE, /* as `name` */
  AC_TEXTURE_DELETE,    /* an animation that ends in it gets shorter */
  AC_TEXTURE_RENAME,    /* to `name`, in its animation too */
  AC_TEXTURE_RESIZE,
  AC_TEXTURE_ADD_PATCH, /* `value.name`, over the others */
  AC_TEXTURE_REMOVE_PATCH,
  AC_TEXTURE_RAISE_PATCH, /* over the next one */
  AC_TEXTURE_SET_PATCH,   /* to `value`. In TEXTURE1 a patch has no options */
} AcTextureAction;

typedef struct
{
  AcTextureAction action;
  AcId lump;
  guint texture; /* its number in that lump */
  /* The name that it had when the edit was asked for. With another, the edit is AC_ERROR_CHANGED.
   */
  char expected[AC_TEXTURE_NAME_SIZE];
  guint patch;

  char name[AC_TEXTURE_NAME_SIZE];
  int width, height;
  AcPatchDef value;
} AcTextureEdit;

/* One after the other. A new texture is the last of its lump, where it cannot become a frame of an
 * animation. `base` may be NULL. */
AcList *ac_textures_edit (const AcGame *game, AcStack *base, AcList *list,
                          const AcTextureEdit *edits, guint count, GCancellable *cancellable,
                          GError **error);
/* Whether a texture of the archive may be given that name, in any case. */
gboolean ac_textures_check_name (const AcGame *game, AcList *list, const char *name,
                                 GError **error);
/* `like` if it is free in the stack, else with a number at its end that makes it so. */
void ac_textures_suggest_name (const AcGame *game, AcStack *stack, const char *like, char name[9]);
/* How many of the patch styles the game knows; 0 if its patches have no options at all. */
guint ac_textures_count_styles (const AcGame *game);
/* Whether the game would read textures that this archive defines. Reads no lump. */
gboolean ac_textures_can_define (const AcGame *game, AcList *list);

/* A texture of the same name and size for each selected picture that is none yet, in the archive's
 * first TEXTURES lump, or its TEXTURE1 for a game that has no other, which is made if need be.
 * `*lump` gets its id, and `*count` the number. */
AcList *ac_textures_make (const AcGame *game, AcStack *stack, GArray *selection, AcId *lump,
                          guint *count, GError **error);

/* The names that can be a patch, or a texture or flat: the archive's own first, each once. Of the
 * other layers only pictures that are meant as patches count. `kind` is AC_NAME_PATCH or _TEXTURE.
 */
GPtrArray *ac_textures_dup_choices (const AcGame *game, AcStack *stack, AcNameKind kind);

/* Animations. Their frames are a GArray of guint: positions in the archive's ac_texture_list(),
 * ascending. */

/* Those that the selected lumps are. */
GArray *ac_animation_frames_of_files (const AcGame *game, AcList *list, GArray *selection);
/* Those that these definitions of one lump are, by their numbers in it. */
GArray *ac_animation_frames_of_definitions (const AcGame *game, AcList *list, AcId lump,
                                            GArray *numbers);
/* Writes a line in ANIMDEFS, or in ANIMATED for a game that has no other, after bringing the frames
 * together if others lie between them. For the frames of one of the archive's own animations, it
 * only sets the speed. */
AcList *ac_animation_make (const AcGame *game, AcStack *stack, GArray *frames, guint tics,
                           GError **error);
/* For an animation that the archive defines. 0 tics removes its line. */
AcList *ac_animation_set_tics (const AcGame *game, AcStack *stack, const AcAnimation *animation,
                               guint tics, GError **error);
