#include "media/picture/ac-picture-hooks.h"

void
ac_picture_add_hooks (void)
{
}
