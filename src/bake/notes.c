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
    }
    return NULL;
}
