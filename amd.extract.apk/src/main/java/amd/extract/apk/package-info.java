/** Opens an app's file, and makes the facets that come from the file as a whole. */
@NullMarked
package amd.extract.apk;

import org.jspecify.annotations.NullMarked;
