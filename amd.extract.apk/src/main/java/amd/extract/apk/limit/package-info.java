/** What one file may cost, and what all scans in flight may hold together. */
@NullMarked
package amd.extract.apk.limit;

import org.jspecify.annotations.NullMarked;
