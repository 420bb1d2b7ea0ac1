/* What a plug-in's module exports. docs/plugins.md describes the manifest that goes with it. */
#pragma once

#include "model/ac-interfaces.h"

#include <gmodule.h>

/* Rises whenever a table or a call in the installed headers changes in a way that matters to a
 * module already built. A plug-in built for another number is skipped. */
#define AC_PLUGIN_INTERFACE 1

/* Each array ends with an empty table, and may be NULL. The manifest names the tables by id. */
typedef struct
{
  guint interface_version;
  const AcFormat *formats;
  const AcCodec *codecs;
  const AcConverter *converters;
  const AcSource *sources;
  const AcType *types;
} AcPluginHooks;

/* A module has one of these, as in `AC_PLUGIN (.formats = formats);`. */
#define AC_PLUGIN(...)                                                             \
  G_MODULE_EXPORT const AcPluginHooks ac_plugin_hooks = { .interface_version =     \
                                                              AC_PLUGIN_INTERFACE, \
                                                          __VA_ARGS__ }
