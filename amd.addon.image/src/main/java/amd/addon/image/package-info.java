/** The image network: a file's bytes as a grey picture, read by a CNN. */
@NullMarked
package amd.addon.image;

import org.jspecify.annotations.NullMarked;
