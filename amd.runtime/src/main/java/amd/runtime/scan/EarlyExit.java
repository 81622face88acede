package amd.runtime.scan;

import amd.api.sample.AppComponent;
import amd.api.sample.Inspection;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Which apps the screen may clear. A dropper or a banking trojan looks plain, and needs only one of
 * a few powers, so an app with any of them always meets the static stage.
 */
final class EarlyExit {
  /** Asked for by the app, or required by a component that Android binds to. */
  private static final Set<String> PERMISSIONS =
      Set.of(
          "android.permission.INSTALL_PACKAGES",
          "android.permission.REQUEST_INSTALL_PACKAGES",
          "android.permission.BIND_ACCESSIBILITY_SERVICE",
          "android.permission.BIND_DEVICE_ADMIN");

  private static final Set<String> ACTIONS =
      Set.of(
          "android.accessibilityservice.AccessibilityService",
          "android.app.action.DEVICE_ADMIN_ENABLED");

  private EarlyExit() {}

  static boolean isOpenTo(Inspection sample) {
    return sample.problems().isEmpty()
        && sample.facet(Packaging.class).filter(EarlyExit::hidesSomething).isEmpty()
        && sample.facet(Manifest.class).filter(EarlyExit::hasPower).isEmpty();
  }

  private static boolean hidesSomething(Packaging packaging) {
    return !packaging.tampering().isEmpty() || !packaging.embedded().isEmpty();
  }

  private static boolean hasPower(Manifest manifest) {
    return !Collections.disjoint(manifest.permissions().orElse(Set.of()), PERMISSIONS)
        || !Collections.disjoint(manifest.actions().orElse(Set.of()), ACTIONS)
        || manifest.components().filter(EarlyExit::anyIsBound).isPresent();
  }

  private static boolean anyIsBound(List<AppComponent> components) {
    return components.stream()
        .anyMatch(component -> component.permission().filter(PERMISSIONS::contains).isPresent());
  }
}
