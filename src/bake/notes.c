#include <normbake/report.h>

#include <stddef.h>

const char *nb_note_text(nb_note note)
{
    switch (note) {
    case NB_NOTE_NOT_GREY:
        return "it is not grey, and red was taken as the height; choose with --channel r, g, b, a or luma";
    case NB_NOTE_ALPHA_CLIPPED:
        return "its heights go beyond 0..1, which this format's alpha cannot; --format rgba32f keeps them";
    case NB_NOTE_PARTIAL_BLOCKS:
        return "its sides are not whole blocks, which Direct3D 11 and WebGPU refuse; --resize mult4, or "
               "--resize WxH, mends that";
    case NB_NOTE_NOT_POW2:
        return "its sides are not powers of two, so the engine may rescale it or make no mips; --resize pow2 "
               "mends that";
    case NB_NOTE_UNITY_ALPHA:
        return "Unity's shaders multiply X by alpha, so --alpha needs a shader of your own";
    case NB_NOTE_WEBGPU_LIMIT:
        return "a side is over 8192, so the page must ask WebGPU for a larger maxTextureDimension2D; or use "
               "--resize";
    case NB_NOTE_NEARLY_FLAT:
        return "the result is nearly flat; a terrain wants its real scale, as in --size 4km --depth 600m, "
               "and a texture a larger --depth";
    case NB_NOTE_HEIGHT_IN_ALPHA:
        return "the result is nearly flat, but alpha varies; if the height is there, use --channel a";
    case NB_NOTE_METRES:
        return "the result is nearly vertical; if the heights are metres, give the map's width with --size";
    case NB_NOTE_NEARLY_VERTICAL:
        return "the result is nearly vertical; --strength and --depth are the rise from height 0 to height "
               "1, and heights in metres want --size alone";
    case NB_NOTE_TERRACED:
        return "its heights are rounded so coarsely that contour lines will show; --deterrace removes them";
    case NB_NOTE_ALL_MISSING:
        return "every texel is missing or masked, so the result is flat";
    case NB_NOTE_DATA_WINDOW:
        return "its data window is not its display window; the data window was baked";
    }
    return NULL;
}

const char *nb_fault_text(nb_fault fault)
{
    switch (fault) {
    case NB_FAULT_NOT_UNIT:
        return "its vectors are not of unit length; normbake convert renormalises them and their mips";
    case NB_FAULT_BELOW_ZERO:
        return "some normals point into the surface; it may be an object-space map";
    case NB_FAULT_FLAT_127:
        return "flat is stored as 127, not 128; flip green before rounding, as normbake convert does";
    case NB_FAULT_SRGB_TAG:
        return "it is tagged sRGB, so a loader may bend its values; normbake convert drops the tag";
    case NB_FAULT_SRGB_CURVE:
        return "its values have been through the sRGB curve; export it again as linear data";
    case NB_FAULT_SEAM:
        return "it has a seam, so it does not tile";
    case NB_FAULT_DIRECTION:
        return "its green points the other way; normbake convert --y flips it";
    }
    return NULL;
}
