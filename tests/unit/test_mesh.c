/* Mesh normals against their exact values. */
#include "mesh/polygon.h"
#include "mesh/shapes.h"
#include "support.h"

static void assert_near(nb_vec3 found, nb_vec3 expected, double tolerance)
{
    if (!(nb_length(nb_subtract(found, expected)) <= tolerance))
        fail_msg("(%g %g %g) should be (%g %g %g)", (double)found.x, (double)found.y, (double)found.z,
                 (double)expected.x, (double)expected.y, (double)expected.z);
}

static nb_mesh with_normals(const nb_vertex *vertices, uint32_t count, nb_primitives primitives,
                            nb_weight weight, double crease)
{
    nb_mesh mesh;
    assert_int_equal(nb_mesh_create(&mesh, vertices, count, &primitives, NULL), NB_OK);
    assert_int_equal(nb_mesh_compute_normals(&mesh, weight, crease, NULL), NB_OK);
    return mesh;
}

static void a_cube_is_sharp_or_round_by_its_crease(void **state)
{
    (void)state;
    static const uint32_t strip[] = { 3, 2, 7, 6, 4, 2, 0, 3, 1, 7, 5, 4, 1, 0 };
    nb_vertex corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (nb_vertex){ .position = { i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1 } };
    const nb_primitives primitives = { NB_TRIANGLE_STRIP, strip, NB_COUNT(strip) };

    nb_mesh round = with_normals(corners, 8, primitives, NB_WEIGHT_ANGLE, 90);
    assert_int_equal(round.vertex_count, 8);
    for (int i = 0; i < 8; i++)
        assert_near(round.vertices[i].normal, nb_scale(corners[i].position, 1 / sqrtf(3)), 1e-6);
    nb_mesh_destroy(&round);

    nb_mesh sharp = with_normals(corners, 8, primitives, NB_WEIGHT_AREA, 89);
    assert_int_equal(sharp.vertex_count, 24);
    for (uint32_t c = 0; c < 36; c++) {
        const nb_vertex *vertex = nb_vertex_at(&sharp, c);
        assert_true(nb_dot(vertex->normal, vertex->position) == 1 && nb_length(vertex->normal) == 1);
        assert_true(nb_dot(vertex->normal, nb_side_from(&sharp, c, 1)) == 0);
    }
    nb_mesh_destroy(&sharp);
}

static void a_sphere_is_smooth_across_its_seam_and_poles(void **state)
{
    (void)state;
    nb_mesh sphere;
    nb_error error;
    assert_true(nb_make_sphere(&sphere, 32, &error));
    assert_int_equal(nb_mesh_compute_normals(&sphere, NB_WEIGHT_ANGLE, 60, NULL), NB_OK);
    for (uint32_t c = 0; c < 3 * sphere.triangle_count; c++)
        if (!nb_is_zero(nb_area_vector(&sphere, c / 3)))
            assert_near(nb_vertex_at(&sphere, c)->normal, nb_vertex_at(&sphere, c)->position, 1e-3);
    nb_mesh_destroy(&sphere);
}

static void strips_and_fans_keep_one_winding(void **state)
{
    (void)state;
    nb_vertex strip[7];
    nb_vertex fan[7] = { 0 };
    for (int i = 0; i < 7; i++) { /* On the plane z = 3x/4. */
        const float x = (float)(i >> 1);
        strip[i] = (nb_vertex){ .position = { x, i & 1 ? 0 : 1, 0.75f * x } };
        if (i > 0)
            fan[i].position = (nb_vec3){ cosf((float)i), sinf((float)i), 0.75f * cosf((float)i) };
    }
    for (nb_topology topology = NB_TRIANGLE_STRIP; topology <= NB_TRIANGLE_FAN; topology++) {
        nb_mesh mesh = with_normals(topology == NB_TRIANGLE_FAN ? fan : strip, 7,
                                    (nb_primitives){ topology, NULL, 7 }, NB_WEIGHT_UNIFORM, 1);
        assert_int_equal(mesh.triangle_count, 5);
        assert_int_equal(mesh.vertex_count, 7);
        for (int i = 0; i < 7; i++)
            assert_near(mesh.vertices[i].normal, (nb_vec3){ -0.6f, 0, 0.8f }, 1e-6);
        nb_mesh_destroy(&mesh);
    }
}

static void each_weight_counts_faces_its_own_way(void **state)
{
    (void)state;
    /* At the origin: a right angle of area 2 that faces +Z, and half a right angle of area 1 that faces +Y.
     */
    const nb_vertex vertices[] = { { .position = { 0, 0, 0 } },
                                   { .position = { 1, 0, 1 } },
                                   { .position = { 2, 0, 0 } },
                                   { .position = { 0, 2, 0 } } };
    const nb_vec3 sums[] = {
        [NB_WEIGHT_ANGLE] = { 0, 1, 2 }, [NB_WEIGHT_AREA] = { 0, 1, 2 }, [NB_WEIGHT_UNIFORM] = { 0, 1, 1 }
    };
    for (nb_weight weight = NB_WEIGHT_ANGLE; weight <= NB_WEIGHT_UNIFORM; weight++) {
        nb_mesh mesh = with_normals(vertices, 4, (nb_primitives){ NB_TRIANGLE_FAN, NULL, 4 }, weight, 180);
        assert_near(mesh.vertices[0].normal, nb_unit(sums[weight]), 1e-6);
        /* At the other end of their edge, both angles are half a right angle. */
        assert_near(mesh.vertices[2].normal,
                    nb_unit(sums[weight == NB_WEIGHT_AREA ? weight : NB_WEIGHT_UNIFORM]), 1e-6);
        nb_mesh_destroy(&mesh);
    }
}

static void a_concave_polygon_faces_one_way_from_any_corner(void **state)
{
    (void)state;
    static const float ell[6][2] = { { 0, 0 }, { 3, 0 }, { 3, 1 }, { 1, 1 }, { 1, 3 }, { 0, 3 } };
    const nb_vec3 normal = { -0.6f, 0, 0.8f };
    for (int start = 0; start < 6; start++) {
        nb_vec3 corners[6];
        uint32_t places[4][3];
        for (int i = 0; i < 6; i++) {
            const float *at = ell[(start + i) % 6];
            corners[i] = (nb_vec3){ 0.8f * at[0], at[1], 0.6f * at[0] };
        }
        assert_near(nb_polygon_normal(corners, 6), normal, 1e-6);
        nb_triangulate(corners, 6, *places);
        double area = 0;
        for (int t = 0; t < 4; t++) {
            const nb_vec3 a = corners[places[t][0]];
            area += nb_length(nb_cross(nb_subtract(corners[places[t][1]], a),
                                       nb_subtract(corners[places[t][2]], a))) /
                    2;
        }
        assert_true(fabs(area - 5) < 1e-5);
    }
}

static void any_soup_gets_unit_frames(void **state)
{
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        /* So few places that most triangles are degenerate or back to back. */
        const float scale = ldexpf(1, (int)random_below(&seed, 200) - 100);
        nb_vertex vertices[24];
        for (size_t i = 0; i < NB_COUNT(vertices); i++)
            vertices[i] = (nb_vertex){ .position = nb_scale((nb_vec3){ (float)random_below(&seed, 3),
                                                                       (float)random_below(&seed, 2),
                                                                       (float)random_below(&seed, 2) },
                                                            scale),
                                       .u = (float)random_below(&seed, 2),
                                       .v = (float)random_below(&seed, 2) };
        nb_mesh mesh = with_normals(vertices, 24, (nb_primitives){ (nb_topology)(round % 3), NULL, 24 },
                                    (nb_weight)random_below(&seed, 3), 45 * random_below(&seed, 5));
        assert_int_equal(nb_mesh_compute_tangents(&mesh, NULL), NB_OK);
        for (const nb_vertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
            assert_true(fabs(nb_length(vertex->normal) - 1) < 1e-5 &&
                        fabs(nb_length(vertex->tangent) - 1) < 1e-5);
            assert_true(fabsf(nb_dot(vertex->normal, vertex->tangent)) < 1e-3f &&
                        fabsf(vertex->handedness) == 1);
        }
        nb_mesh_destroy(&mesh);
    }
}

static void wrong_meshes_are_refused(void **state)
{
    (void)state;
    const nb_vertex vertices[3] = { { .u = NAN } };
    const nb_primitives wrong[] = { { NB_TRIANGLES, (const uint32_t[]){ 1, 2, 3 }, 3 },
                                    { NB_LINES, NULL, 2 },
                                    { NB_TRIANGLES, NULL, 3 } };
    for (size_t i = 0; i < NB_COUNT(wrong); i++) {
        nb_mesh mesh;
        assert_int_equal(nb_mesh_create(&mesh, vertices, 3, &wrong[i], NULL), NB_ERROR_ARGUMENT);
        nb_mesh_destroy(&mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_is_sharp_or_round_by_its_crease),
        cmocka_unit_test(a_sphere_is_smooth_across_its_seam_and_poles),
        cmocka_unit_test(strips_and_fans_keep_one_winding),
        cmocka_unit_test(each_weight_counts_faces_its_own_way),
        cmocka_unit_test(a_concave_polygon_faces_one_way_from_any_corner),
        cmocka_unit_test(any_soup_gets_unit_frames),
        cmocka_unit_test(wrong_meshes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
