#include "preview/shading.h"

#include <string.h>

typedef struct lighting {
    float diffuse, gloss;
} lighting;

typedef struct point {
    nb_vertex at;
    lighting at_vertices;
    float spare[2];
} point;

_Static_assert(sizeof(point) == NB_VARYINGS * sizeof(float), "a point is the varyings");

/* The point being shaded, and how it changes from pixel to pixel. */
typedef struct patch {
    const nb_material *material;
    nb_vertex at, across, down;
    nb_vec3 bitangent; /* Up the image. */
} patch;

static lighting light_up(const nb_material *material, nb_vec3 position, nb_vec3 normal)
{
    const float facing = nb_dot(normal, material->light);
    const float sky = 0.07f + 0.04f * normal.y + 0.03f * normal.z;
    float gloss = nb_dot(normal, nb_unit(nb_subtract(material->light, nb_unit(position))));
    for (int i = 0; i < 5; i++)
        gloss *= gloss;
    return facing > 0 ? (lighting){ sky + 1.15f * facing, 0.16f * gloss * NB_MIN(8 * facing, 1) }
                      : (lighting){ sky, 0 };
}

void nb_fill_varyings(float varyings[NB_VARYINGS], const nb_material *material, const nb_vertex *vertex)
{
    point filled = { .at = *vertex };
    if (material->view->shading == NB_SHADING_GOURAUD)
        filled.at_vertices = light_up(material, vertex->position, vertex->normal);
    memcpy(varyings, &filled, sizeof filled);
}

static nb_sampler sampler_for(const patch *here, const nb_pyramid *pyramid)
{
    return nb_sampler_of(pyramid, here->material->view->filter, here->material->clamps);
}

static float level_for(const patch *here, const nb_sampler *sampler)
{
    return nb_footprint_level(sampler, (const float[]){ here->across.u, here->across.v },
                              (const float[]){ here->down.u, here->down.v });
}

/* `shift` is in widths of the map, right and up. */
static nb_vec3 look_up(const patch *here, const nb_pyramid *pyramid, nb_vec3 shift)
{
    const nb_sampler sampler = sampler_for(here, pyramid);
    return nb_sample_at(&sampler, here->at.u + shift.x,
                        here->at.v - shift.y / here->material->surface->aspect, level_for(here, &sampler));
}

static nb_vec3 in_tangent_space(const patch *here, nb_vec3 direction)
{
    return nb_unit((nb_vec3){ nb_dot(direction, here->at.tangent), nb_dot(direction, here->bitangent),
                              nb_dot(direction, here->at.normal) });
}

static float green_sign(const patch *here)
{
    return here->material->surface->report.y == NB_Y_UP ? 1 : -1;
}

static nb_vec3 parallax_shift(const patch *here)
{
    const nb_surface *surface = here->material->surface;
    const nb_vec3 eye = in_tangent_space(here, nb_scale(here->at.position, -1));
    const nb_vec3 per_height = nb_scale(eye, surface->rise / NB_MAX(eye.z, 0.35f));
    nb_vec3 shift = { 0 };
    for (int i = 0; i < 4; i++) {
        const float height = look_up(here, &surface->heights, shift).x - nb_mean_height(surface);
        shift = nb_mix(shift, nb_scale(per_height, height), 0.6f);
    }
    return shift;
}

/* The heights, less the heights a texel toward the light. */
static lighting emboss(const patch *here)
{
    const nb_surface *surface = here->material->surface;
    const nb_sampler sampler = sampler_for(here, &surface->heights);
    const float step = exp2f(fmaxf(level_for(here, &sampler), 0)) / (float)sampler.levels->width;
    const nb_vec3 light = in_tangent_space(here, here->material->light);
    const float fall = look_up(here, &surface->heights, (nb_vec3){ 0 }).x -
                       look_up(here, &surface->heights, nb_scale(light, step)).x;
    return (lighting){ 0.08f + fmaxf(light.z + fall * surface->rise / step, 0), 0 };
}

static float dot3(const patch *here)
{
    const nb_vec3 light = in_tangent_space(here, here->material->light);
    const nb_vec3 packed = { roundf(127 * light.x + 128), roundf(127 * light.y * green_sign(here) + 128),
                             roundf(127 * light.z + 128) };
    const nb_vec3 texel = look_up(here, &here->material->surface->normals, (nb_vec3){ 0 });
    return fminf(fmaxf(nb_dot(nb_add_scaled(nb_grey(-1), packed, 2.0f / 255), texel), 0), 1);
}

static nb_vec3 shading_normal(const patch *here, nb_vec3 shift)
{
    const nb_mode mode = here->material->view->mode;
    if (mode != NB_MODE_NORMAL && mode != NB_MODE_PARALLAX)
        return nb_unit(here->at.normal);
    /* The frame is used as it was interpolated, as MikkTSpace asks. */
    const nb_vec3 texel = look_up(here, &here->material->surface->normals, shift);
    return nb_unit(nb_add_scaled(nb_add_scaled(nb_scale(here->at.normal, texel.z), here->at.tangent, texel.x),
                                 here->bitangent, texel.y * green_sign(here)));
}

static nb_vec3 to_srgb(nb_vec3 light)
{
    return (nb_vec3){ nb_srgb_of_light(light.x), nb_srgb_of_light(light.y), nb_srgb_of_light(light.z) };
}

nb_vec3 nb_shade_surface(const void *user, const nb_fragment *fragment)
{
    const nb_material *material = user;
    const nb_view *view = material->view;
    patch here = { .material = material };
    point given;
    memcpy(&given, fragment->varyings, sizeof given);
    memcpy(&here.across, fragment->across, sizeof here.across);
    memcpy(&here.down, fragment->down, sizeof here.down);
    here.at = given.at;
    if (view->shading == NB_SHADING_FLAT) {
        here.at.normal = nb_unit(nb_cross(here.down.position, here.across.position));
        here.at.tangent = nb_flatten(here.at.tangent, here.at.normal);
    }
    here.bitangent = nb_scale(nb_cross(here.at.normal, here.at.tangent), here.at.handedness < 0 ? -1 : 1);

    const nb_vec3 shift = view->mode == NB_MODE_PARALLAX ? parallax_shift(&here) : (nb_vec3){ 0 };
    const nb_pyramid *colours = &material->surface->colours;
    const nb_vec3 colour = colours->count ? look_up(&here, colours, shift) : (nb_vec3){ 0.60f, 0.44f, 0.33f };
    if (view->mode == NB_MODE_DOT3)
        return nb_scale(to_srgb(colour), dot3(&here));
    const lighting lit = view->mode == NB_MODE_EMBOSS ? emboss(&here)
                         : view->shading == NB_SHADING_GOURAUD
                             ? given.at_vertices
                             : light_up(material, here.at.position, shading_normal(&here, shift));
    return to_srgb(nb_add_scaled(nb_grey(lit.gloss), colour, lit.diffuse));
}
