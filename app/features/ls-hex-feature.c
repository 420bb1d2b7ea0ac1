/* The viewers for what nothing else shows better. */
#include "viewers/ls-archive-viewer.h"
#include "viewers/ls-hex-viewer.h"
#include "window/ls-feature.h"

const LsFeature ls_hex_feature = {
  .viewers = (const LsViewerInfo *const[]){ &ls_archive_viewer_info, &ls_hex_viewer_info, NULL },
};
