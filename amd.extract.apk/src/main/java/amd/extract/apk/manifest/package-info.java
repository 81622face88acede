/** The binary manifest, read as Android's package parser reads it. */
@NullMarked
package amd.extract.apk.manifest;

import org.jspecify.annotations.NullMarked;
