#include "mesh/fans.h"

/* Union-find. A root is the lowest corner of its set. */
static uint32_t root_of(uint32_t *parents, uint32_t corner)
{
    while (parents[corner] != corner)
        corner = parents[corner] = parents[parents[corner]];
    return corner;
}

static void unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[NB_MAX(a, b)] = NB_MIN(a, b);
}

/* Lists hold a corner's number plus one, and end with zero. */
typedef struct linkage {
    const nb_mesh *mesh;
    const uint32_t *points; /* Of each vertex. */
    uint32_t *first, *next; /* The corners at each point. */
    uint32_t *seen;         /* For each point, the last corner that had an edge to it. */
} linkage;

static uint32_t point_at(const linkage *links, uint32_t corner)
{
    return links->points[links->mesh->indices[corner]];
}

static void join_round(const linkage *links, uint32_t point, uint32_t *parents, nb_joins_function *joins,
                       const void *context)
{
    for (uint32_t link = links->first[point]; link; link = links->next[link - 1]) {
        const uint32_t ends[2] = { point_at(links, nb_corner_after(link - 1, 1)),
                                   point_at(links, nb_corner_after(link - 1, 2)) };
        if (ends[0] == ends[1] || ends[0] == point || ends[1] == point)
            continue;
        for (int i = 0; i < 2; i++) {
            const uint32_t other = links->seen[ends[i]];
            links->seen[ends[i]] = link;
            if (other && point_at(links, other - 1) == point &&
                joins(context, (link - 1) / 3, (other - 1) / 3))
                unite(parents, link - 1, other - 1);
        }
    }
}

static bool join_across_edges(nb_fans *fans, linkage *links, nb_joins_function *joins, const void *context,
                              nb_error *error)
{
    const uint32_t points = links->mesh->vertex_count;
    const uint32_t corners = 3 * links->mesh->triangle_count;
    links->first = nb_allocate(2 * (size_t)points + corners + 1, sizeof(uint32_t), error);
    if (!links->first)
        return false;
    links->seen = links->first + points;
    links->next = links->seen + points;
    for (uint32_t c = 0; c < corners; c++) {
        fans->of_corner[c] = c;
        links->next[c] = links->first[point_at(links, c)];
        links->first[point_at(links, c)] = c + 1;
    }
    for (uint32_t point = 0; point < points; point++)
        join_round(links, point, fans->of_corner, joins, context);
    /* A parent comes before its children, so it has its fan's number by the time they ask. */
    for (uint32_t c = 0; c < corners; c++)
        fans->of_corner[c] = fans->of_corner[c] == c ? fans->count++ : fans->of_corner[fans->of_corner[c]];
    free(links->first);
    return true;
}

bool nb_find_fans(nb_fans *fans, const nb_mesh *mesh, nb_likeness likeness, nb_joins_function *joins,
                  const void *context, nb_error *error)
{
    const uint32_t corners = 3 * mesh->triangle_count;
    *fans = (nb_fans){ .of_corner = nb_allocate_bulk((corners + 1) * sizeof(uint32_t), error),
                       .count = joins ? 0 : mesh->vertex_count };
    uint32_t *points = fans->of_corner ? nb_weld(mesh, likeness, error) : NULL;
    linkage links = { .mesh = mesh, .points = points };
    const bool ok = points && (!joins || join_across_edges(fans, &links, joins, context, error));
    for (uint32_t c = 0; ok && !joins && c < corners; c++)
        fans->of_corner[c] = point_at(&links, c);
    free(points);
    fans->sums = ok ? nb_allocate(fans->count + 1, sizeof *fans->sums, error) : NULL;
    return fans->sums;
}

bool nb_split_fans(const nb_fans *fans, nb_mesh *mesh, nb_error *error)
{
    size_t capacity = mesh->vertex_count;
    uint32_t *owners = nb_allocate(capacity + 1, sizeof *owners, error); /* A fan's number, plus one. */
    struct {
        uint32_t from, to;
    } *copies = owners ? nb_allocate(fans->count + 1, sizeof *copies, error) : NULL;
    bool ok = copies;
    for (uint32_t c = 0; ok && c < 3 * mesh->triangle_count; c++) {
        const uint32_t fan = fans->of_corner[c];
        const uint32_t vertex = mesh->indices[c];
        if (owners[vertex] == fan + 1 || nb_is_zero(fans->sums[fan]))
            continue;
        if (!owners[vertex]) {
            owners[vertex] = fan + 1;
            continue;
        }
        if (!copies[fan].to || copies[fan].from != vertex) {
            ok = nb_reserve(&mesh->vertices, &capacity, mesh->vertex_count + 1, sizeof(nb_vertex), error);
            if (!ok)
                break;
            mesh->vertices[mesh->vertex_count] = mesh->vertices[vertex];
            copies[fan].from = vertex;
            copies[fan].to = mesh->vertex_count++;
        }
        mesh->indices[c] = copies[fan].to;
    }
    free(owners);
    free(copies);
    return ok;
}

void nb_fans_destroy(nb_fans *fans)
{
    free(fans->of_corner);
    free(fans->sums);
}
