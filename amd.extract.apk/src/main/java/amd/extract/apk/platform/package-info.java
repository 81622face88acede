/** The names of Android's own classes, permissions and actions. */
@NullMarked
package amd.extract.apk.platform;

import org.jspecify.annotations.NullMarked;
