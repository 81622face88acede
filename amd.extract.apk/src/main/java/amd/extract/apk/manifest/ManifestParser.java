package amd.extract.apk.manifest;

import amd.api.sample.AppComponent;
import amd.api.sample.Manifest;
import amd.api.sample.SdkLevel;
import amd.extract.apk.resource.Element;
import amd.extract.apk.resource.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes from a manifest's elements what Android takes, from the places where Android looks. */
final class ManifestParser {
  // From android.R.attr. Android goes by these ids, whatever name the file gives an attribute.
  private static final int NAME = 0x01010003;
  private static final int PERMISSION = 0x01010006;
  private static final int EXPORTED = 0x01010010;
  private static final int MIN_SDK = 0x0101020c;
  private static final int VERSION_CODE = 0x0101021b;
  private static final int TARGET_SDK = 0x01010270;

  private static final Set<String> PERMISSION_TAGS =
      Set.of("uses-permission", "uses-permission-sdk-23", "uses-permission-sdk-m");

  /** For an app that targets less than Android 4.2, a provider is exported by default. */
  private static final int PRIVATE_PROVIDERS_SDK = 17;

  private final References references;

  ManifestParser(References references) {
    this.references = references;
  }

  /** Takes the root of each module's manifest, the base's first. */
  Manifest parse(List<Element> roots) {
    Element root = roots.get(0);
    Optional<String> packageName = root.plainAttribute("package");
    Optional<Element> usesSdk = root.children("uses-sdk").reduce((first, last) -> last);
    Optional<SdkLevel> minSdk =
        usesSdk.flatMap(e -> references.text(e, MIN_SDK)).map(SdkLevel::parse);
    Optional<SdkLevel> targetSdk =
        usesSdk.flatMap(e -> references.text(e, TARGET_SDK)).map(SdkLevel::parse);
    boolean providersExported =
        targetSdk.or(() -> minSdk).map(SdkLevel::level).orElse(1) < PRIVATE_PROVIDERS_SDK;

    List<AppComponent> components = new ArrayList<>();
    List<Element> filters = new ArrayList<>();
    Map<AppComponent.Kind, Integer> counts = new EnumMap<>(AppComponent.Kind.class);
    Stream.of(AppComponent.Kind.values()).forEach(kind -> counts.put(kind, 0));
    for (Element element :
        roots.stream()
            .flatMap(each -> each.children("application").limit(1))
            .flatMap(Element::children)
            .toList()) {
      Optional<AppComponent.Kind> kind = AppComponent.Kind.ofTag(element.tag());
      if (kind.isPresent()) {
        List<Element> own = element.children("intent-filter").toList();
        boolean byDefault =
            kind.get() == AppComponent.Kind.PROVIDER ? providersExported : !own.isEmpty();
        components.add(component(kind.get(), element, packageName.orElse(""), byDefault));
        counts.merge(kind.get(), 1, Integer::sum);
        filters.addAll(own);
      }
    }
    return new Manifest(
        packageName,
        versionCode(root),
        minSdk,
        targetSdk,
        names(
            roots.stream()
                .flatMap(Element::children)
                .filter(e -> PERMISSION_TAGS.contains(e.tag()))),
        names(filters.stream().flatMap(filter -> filter.children("action"))),
        names(filters.stream().flatMap(filter -> filter.children("category"))),
        counts,
        Optional.of(components));
  }

  private AppComponent component(
      AppComponent.Kind kind, Element element, String packageName, boolean exportedByDefault) {
    String name = references.text(element, NAME).orElse("");
    if (name.indexOf('.') <= 0) {
      name = packageName + (name.startsWith(".") ? "" : ".") + name;
    }
    boolean exported =
        references
            .text(element, EXPORTED)
            .map(value -> !value.equals("0") && !value.equals("false"))
            .orElse(exportedByDefault);
    return new AppComponent(kind, name, exported, references.text(element, PERMISSION));
  }

  private OptionalLong versionCode(Element root) {
    return references.text(root, VERSION_CODE).filter(code -> code.matches("-?\\d{1,18}")).stream()
        .mapToLong(Long::parseLong)
        .findFirst();
  }

  /** Android ignores a permission, action or category whose name is a reference to a resource. */
  private static Optional<Set<String>> names(Stream<Element> elements) {
    return Optional.of(
        elements
            .flatMap(element -> element.attribute(NAME).flatMap(Value::literal).stream())
            .collect(Collectors.toSet()));
  }
}
