/** Makes the lists of Android's own names that the extractor carries. */
@NullMarked
package amd.tools.platform;

import org.jspecify.annotations.NullMarked;
