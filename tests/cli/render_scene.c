/* Draws a scene for test_renderer.py, from one file of floats into another: render_scene SCENE PICTURE
 *
 * The scene is a topology, whether to cull, whether to texture, and a count; then a 64x64 texture's levels;
 * then vertices of a position and a colour, whose red and green serve as UVs. */
#include <normbake/render.h>

#include <stdio.h>

enum { SIDE = 200, TEXTURE_SIDE = 64, LEVELS = 7, MOST_VERTICES = 256 };

static nb_vec3 shade(const void *user, const nb_fragment *fragment)
{
    const float *colour = fragment->varyings;
    return user ? nb_sample_at(user, colour[0], colour[1],
                               nb_footprint_level(user, fragment->across, fragment->down))
                : (nb_vec3){ colour[0], colour[1], colour[2] };
}

int main(int count, char **arguments)
{
    static nb_vec3 texels[LEVELS][TEXTURE_SIDE * TEXTURE_SIDE];
    static nb_vec3 pixels[SIDE * SIDE];
    static nb_clip_vertex vertices[MOST_VERTICES];
    nb_picture levels[LEVELS];
    float head[4] = { 0 };
    FILE *file = count == 3 ? fopen(arguments[1], "rb") : NULL;
    if (!file)
        return 1;
    bool ok = fread(head, sizeof head, 1, file) == 1;
    for (uint32_t k = 0, side = TEXTURE_SIDE; k < LEVELS; k++, side /= 2) {
        levels[k] = (nb_picture){ texels[k], side, side };
        ok = ok && fread(texels[k], sizeof(nb_vec3) * side * side, 1, file) == 1;
    }
    for (int i = 0; i < (int)head[3] && i < MOST_VERTICES; i++)
        ok = ok && fread(&vertices[i], 7 * sizeof(float), 1, file) == 1;
    (void)fclose(file);

    const nb_sampler sampler = { .levels = levels, .level_count = LEVELS };
    const nb_draw draw = { vertices,
                           MOST_VERTICES,
                           { (nb_topology)head[0], NULL, (uint32_t)head[3] },
                           .culls = head[1] > 0,
                           .shade = shade,
                           .user = head[2] > 0 ? &sampler : NULL };
    file = ok && nb_render(&(nb_picture){ pixels, SIDE, SIDE }, &draw, 1, false, NULL, NULL) == NB_OK
               ? fopen(arguments[2], "wb")
               : NULL;
    ok = file && fwrite(pixels, sizeof pixels, 1, file) == 1;
    return !(file && fclose(file) == 0 && ok);
}
