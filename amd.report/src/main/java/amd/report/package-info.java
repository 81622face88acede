/**
 * Results as text: tables for people, and JSON for scripts. Text from an app stays text in both.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.report;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
