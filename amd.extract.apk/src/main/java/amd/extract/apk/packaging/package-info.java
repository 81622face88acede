/**
 * How an app lies in its file: as an APK, a split set, an app bundle or bare code, with whatever
 * else is inside.
 */
@NullMarked
package amd.extract.apk.packaging;

import org.jspecify.annotations.NullMarked;
