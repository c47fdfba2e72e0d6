#include "mesh/fans.h"

typedef struct face {
    nb_vec3 normal;
    float area;
} face;

typedef struct smoothing {
    face *faces; /* For each triangle, its whole polygon. */
    float least_cosine;
} smoothing;

static uint32_t polygon_of(const nb_mesh *mesh, uint32_t triangle)
{
    return mesh->polygons ? mesh->polygons[triangle] : triangle;
}

/* The area vectors of a polygon's triangles add up to Newell's. */
static void measure_faces(const nb_mesh *mesh, face *faces)
{
    for (uint32_t start = 0, end = 0; start < mesh->triangle_count;) {
        nb_vec3 sum = { 0 };
        for (; end < mesh->triangle_count && polygon_of(mesh, end) == polygon_of(mesh, start); end++)
            sum = nb_add(sum, nb_area_vector(mesh, end));
        const face whole = { nb_unit(sum), (float)nb_length(sum) };
        for (; start < end; start++)
            faces[start] = whole;
    }
}

static bool is_smooth(const void *context, uint32_t first, uint32_t second)
{
    const smoothing *work = context;
    const nb_vec3 a = work->faces[first].normal;
    const nb_vec3 b = work->faces[second].normal;
    return nb_dot(a, b) >= work->least_cosine && !nb_is_zero(a) && !nb_is_zero(b);
}

/* `counted` holds the last polygon, plus one, that each fan has had. */
static void add_triangle(const nb_mesh *mesh, uint32_t triangle, face whole, nb_weight weight, nb_fans *fans,
                         uint32_t *counted)
{
    const uint32_t first = 3 * triangle;
    const uint32_t *fan = fans->of_corner + first;
    float shares[3];
    if (weight == NB_WEIGHT_ANGLE) {
        const nb_vec3 sides[3] = { nb_unit(nb_side_from(mesh, first, 1)),
                                   nb_unit(nb_side_from(mesh, first, 2)),
                                   nb_unit(nb_side_from(mesh, first + 1, 1)) };
        shares[0] = nb_angle_between(sides[0], sides[1]);
        shares[2] = nb_angle_between(sides[1], sides[2]);
        shares[1] = (float)NB_PI - shares[0] - shares[2];
    } else {
        for (int i = 0; i < 3; i++) {
            const uint32_t mark = polygon_of(mesh, triangle) + 1;
            shares[i] = counted[fan[i]] == mark ? 0 : weight == NB_WEIGHT_AREA ? whole.area : 1;
            counted[fan[i]] = mark;
        }
    }
    /* A needle's angle may round to nothing, yet its tip needs a direction. */
    for (int i = 0; i < 3; i++)
        fans->sums[fan[i]] = nb_add_scaled(fans->sums[fan[i]], whole.normal, NB_MAX(shares[i], 1e-30f));
}

static bool compute(nb_mesh *mesh, const face *faces, nb_fans *fans, nb_weight weight, nb_error *error)
{
    uint32_t *counted = nb_allocate(fans->count + 1, sizeof *counted, error);
    if (!counted)
        return false;
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        if (!nb_is_zero(faces[t].normal))
            add_triangle(mesh, t, faces[t], weight, fans, counted);
    free(counted);
    for (uint32_t fan = 0; fan < fans->count; fan++)
        fans->sums[fan] = nb_unit(fans->sums[fan]);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        mesh->vertices[v].normal = (nb_vec3){ 0, 0, 1 };
    if (!nb_split_fans(fans, mesh, error))
        return false;
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++)
        if (!nb_is_zero(fans->sums[fans->of_corner[c]]))
            nb_vertex_at(mesh, c)->normal = fans->sums[fans->of_corner[c]];
    return true;
}

nb_status nb_mesh_compute_normals(nb_mesh *mesh, nb_weight weight, double crease, nb_error *error)
{
    nb_error cause;
    nb_fans fans = { 0 };
    /* The margin keeps an edge that bends by exactly the crease smooth. */
    const smoothing work = { nb_allocate_bulk((mesh->triangle_count + 1) * sizeof(face), &cause),
                             (float)cos(crease / NB_DEGREES_PER_RADIAN) - 1e-6f };
    if (work.faces)
        measure_faces(mesh, work.faces);
    const bool ok =
        work.faces &&
        nb_find_fans(&fans, mesh, NB_SAME_PLACE, crease < 180 ? is_smooth : NULL, &work, &cause) &&
        compute(mesh, work.faces, &fans, weight, &cause);
    nb_fans_destroy(&fans);
    free(work.faces);
    return nb_hand_over(ok, &cause, error);
}
