/* The viewers for what nothing else shows better. */
#include "features/hex/ls-archive-viewer.h"
#include "features/hex/ls-hex-viewer.h"
#include "shell/ls-feature.h"

const LsFeature ls_hex_feature = {
  .viewers = (const LsViewerInfo *const[]){ &ls_archive_viewer_info, &ls_hex_viewer_info, NULL },
};
