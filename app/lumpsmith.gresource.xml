<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lumpsmith/Lumpsmith">
    <file alias="language-specs/srb2-animdefs.lang">data/language-specs/srb2-animdefs.lang</file>
    <file alias="language-specs/srb2-lua.lang">data/language-specs/srb2-lua.lang</file>
    <file alias="language-specs/srb2-musicdef.lang">data/language-specs/srb2-musicdef.lang</file>
    <file alias="language-specs/srb2-skin.lang">data/language-specs/srb2-skin.lang</file>
    <file alias="language-specs/srb2-soc.lang">data/language-specs/srb2-soc.lang</file>
    <file alias="language-specs/srb2-sprtinfo.lang">data/language-specs/srb2-sprtinfo.lang</file>
    <file alias="language-specs/srb2-textures.lang">data/language-specs/srb2-textures.lang</file>
    <file alias="language-specs/udmf.lang">data/language-specs/udmf.lang</file>
    <file>icons/scalable/actions/ls-archive-symbolic.svg</file>
    <file>icons/scalable/actions/ls-block-symbolic.svg</file>
    <file>icons/scalable/actions/ls-changed-symbolic.svg</file>
    <file>icons/scalable/actions/ls-clean-symbolic.svg</file>
    <file>icons/scalable/actions/ls-collapsed-symbolic.svg</file>
    <file>icons/scalable/actions/ls-data-symbolic.svg</file>
    <file>icons/scalable/actions/ls-error-symbolic.svg</file>
    <file>icons/scalable/actions/ls-expanded-symbolic.svg</file>
    <file>icons/scalable/actions/ls-folder-symbolic.svg</file>
    <file>icons/scalable/actions/ls-map-symbolic.svg</file>
    <file>icons/scalable/actions/ls-marker-symbolic.svg</file>
    <file>icons/scalable/actions/ls-model-symbolic.svg</file>
    <file>icons/scalable/actions/ls-music-symbolic.svg</file>
    <file>icons/scalable/actions/ls-onion-skin-symbolic.svg</file>
    <file>icons/scalable/actions/ls-palette-symbolic.svg</file>
    <file>icons/scalable/actions/ls-picture-symbolic.svg</file>
    <file>icons/scalable/actions/ls-sound-symbolic.svg</file>
    <file>icons/scalable/actions/ls-text-symbolic.svg</file>
    <file>icons/scalable/actions/ls-turn-left-symbolic.svg</file>
    <file>icons/scalable/actions/ls-turn-right-symbolic.svg</file>
    <file>icons/scalable/actions/ls-view-grid-symbolic.svg</file>
    <file>icons/scalable/actions/ls-view-list-symbolic.svg</file>
    <file>icons/scalable/actions/ls-view-tree-symbolic.svg</file>
    <file>icons/scalable/actions/ls-warning-symbolic.svg</file>
    <file>icons/scalable/apps/org.lumpsmith.Lumpsmith-symbolic.svg</file>
    <file>icons/scalable/apps/org.lumpsmith.Lumpsmith.svg</file>
    <file>ui/browser/ls-browser.ui</file>
    <file>ui/browser/rename.ui</file>
    <file>ui/dialogs/choose-program.ui</file>
    <file>ui/dialogs/convert-archive.ui</file>
    <file>ui/dialogs/convert-sounds.ui</file>
    <file>ui/dialogs/map-name.ui</file>
    <file>ui/dialogs/play-game-group.ui</file>
    <file>ui/dialogs/plugin-groups.ui</file>
    <file>ui/dialogs/rename-dialog.ui</file>
    <file>ui/dialogs/sheet-dialog.ui</file>
    <file>ui/dialogs/sprite-form.ui</file>
    <file>ui/mesh.css</file>
    <file>ui/panels/ls-search-panel.ui</file>
    <file>ui/panels/play-panel.ui</file>
    <file>ui/panels/play-row.ui</file>
    <file>ui/panels/problem-row.ui</file>
    <file>ui/panels/problems-panel.ui</file>
    <file>ui/panels/verdict.ui</file>
    <file>ui/pictures.css</file>
    <file>ui/problems.css</file>
    <file>ui/reports/pair-view.ui</file>
    <file>ui/reports/report-window.ui</file>
    <file>ui/sound.css</file>
    <file>ui/sprites.css</file>
    <file>ui/style.css</file>
    <file>ui/text.css</file>
    <file>ui/viewers/loop-editor.ui</file>
    <file>ui/viewers/ls-archive-viewer.ui</file>
    <file>ui/viewers/ls-find-bar.ui</file>
    <file>ui/viewers/ls-hex-viewer.ui</file>
    <file>ui/viewers/ls-search-field.ui</file>
    <file>ui/viewers/ls-text-findings.ui</file>
    <file>ui/viewers/ls-text-viewer.ui</file>
    <file>ui/viewers/map-viewer.ui</file>
    <file>ui/viewers/mesh-viewer.ui</file>
    <file>ui/viewers/offsets-bar.ui</file>
    <file>ui/viewers/palette-viewer.ui</file>
    <file>ui/viewers/picture-convert.ui</file>
    <file>ui/viewers/picture-edit-dialog.ui</file>
    <file>ui/viewers/picture-offsets.ui</file>
    <file>ui/viewers/picture-preferences.ui</file>
    <file>ui/viewers/picture-remap.ui</file>
    <file>ui/viewers/picture-viewer.ui</file>
    <file>ui/viewers/skin-picker.ui</file>
    <file>ui/viewers/sound-viewer.ui</file>
    <file>ui/viewers/sprite-viewer.ui</file>
    <file>ui/viewers/texture-editor.ui</file>
    <file>ui/viewers/texture-viewer.ui</file>
    <file>ui/viewers/thumbnail-grid.ui</file>
    <file>ui/viewers/zoom-bar.ui</file>
    <file>ui/window/banner.ui</file>
    <file>ui/window/ls-preview.ui</file>
    <file>ui/window/ls-progress.ui</file>
    <file>ui/window/ls-tab.ui</file>
    <file>ui/window/ls-window.ui</file>
    <file>ui/window/new-archive.ui</file>
    <file>ui/window/panel.ui</file>
    <file>ui/window/preferences.ui</file>
    <file>ui/window/shortcuts.ui</file>
    <file>ui/window/start-page.ui</file>
  </gresource>
</gresources>
