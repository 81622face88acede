/** Facets of an app's code, read through dexlib2 straight from its buffers. */
@NullMarked
package amd.extract.apk.dex;

import org.jspecify.annotations.NullMarked;
