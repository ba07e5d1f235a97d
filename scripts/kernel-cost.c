/* pixman's counterpart of one kernel, on ROWS spans of 64 pixels, for `scripts/kernel-cost`.
 * One call does all the rows, so pixman's set-up is not charged to them. */
#include <pixman.h>
#include <stdlib.h>
#include <string.h>

enum { SPAN = 64, SOURCE_WIDTH = 128, MOST_ROWS = 2048 };

static pixman_image_t *noise(pixman_format_code_t format, int width) {
    pixman_image_t *image = pixman_image_create_bits(format, width, MOST_ROWS, NULL, 0);
    uint32_t *words = pixman_image_get_data(image);
    for (uint32_t i = 0; i < pixman_image_get_stride(image) / 4u * MOST_ROWS; i++) words[i] = i * 0x9e3779b1;
    return image;
}

/* Exits with 3 if pixman has no counterpart. */
int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const char *name = argv[1];
    pixman_image_t *source = noise(PIXMAN_a8r8g8b8, SOURCE_WIDTH), *mask = NULL;
    pixman_op_t operator = PIXMAN_OP_OVER;
    if (!strcmp(name, "colour_through_mask")) {
        source = pixman_image_create_solid_fill(&(pixman_color_t){0x4000, 0x5000, 0x6000, 0x8000});
        mask = noise(PIXMAN_a8, SPAN);
    } else if (!strncmp(name, "fetch", 5)) {
        pixman_fixed_t slant = strcmp(name, "fetch_affine") ? 0 : 20000;
        pixman_transform_t uv_steps = {{{50000, 0, 1 << 18}, {slant, 50000, 1 << 18}, {0, 0, 1 << 16}}};
        pixman_image_set_transform(source, &uv_steps);
        pixman_image_set_filter(source, PIXMAN_FILTER_BILINEAR, NULL, 0);
        pixman_image_set_repeat(source, PIXMAN_REPEAT_PAD);
        operator = PIXMAN_OP_SRC;
    } else if (strcmp(name, "over") && strcmp(name, "blend_row") && strcmp(name, "lay_on_row")) {
        return 3;
    }
    pixman_image_t *target = noise(PIXMAN_a8r8g8b8, SPAN);
    pixman_image_composite32(operator, source, mask, target, 0, 0, 0, 0, 0, 0, SPAN, atoi(argv[2]));
    return 0;
}
