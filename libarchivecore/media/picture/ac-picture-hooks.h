#pragma once

/* Registers the picture types and converters. */
void ac_picture_add_hooks (void);
