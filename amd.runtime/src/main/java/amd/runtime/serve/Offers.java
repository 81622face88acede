package amd.runtime.serve;

import amd.api.internal.Explainer;
import amd.api.sample.Extractor;
import amd.api.sample.InputReader;
import amd.api.scan.Sandbox;
import amd.api.stage.Fusion;
import amd.api.stage.FusionLoader;
import amd.api.stage.ModelInfo;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.runtime.scan.Provided;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** Turns registered services into what a lineup is made of. */
public final class Offers {
  /** The start of the location of each bundle that the deployer installs. */
  public static final String DEPLOYED = "amd-deployed:";

  static final List<Class<?>> TYPES =
      List.of(
          Stage.class,
          Fusion.class,
          Extractor.class,
          InputReader.class,
          ModelLoader.class,
          FusionLoader.class,
          Sandbox.class,
          Explainer.class);

  private Offers() {}

  /**
   * One for each of our interfaces that a service is registered under, if it has their properties.
   */
  public static List<Provided<?>> of(ServiceReference<?> reference, Object service) {
    Bundle bundle = reference.getBundle();
    String name = String.valueOf(bundle.getSymbolicName());
    Provided.Origin origin =
        new Provided.Origin(
            name, bundle.getVersion().toString(), name.startsWith("amd.") && !isDeployed(bundle));
    List<String> interfaces = List.of((String[]) reference.getProperty(Constants.OBJECTCLASS));
    List<Provided<?>> offers = new ArrayList<>();
    for (Class<?> type : TYPES) {
      if (interfaces.contains(type.getName())) {
        nameOf(type, reference).ifPresent(role -> offers.add(offer(type, service, role, origin)));
      }
    }
    return offers;
  }

  static boolean isDeployed(Bundle bundle) {
    return bundle.getLocation().startsWith(DEPLOYED);
  }

  private static Optional<String> nameOf(Class<?> type, ServiceReference<?> reference) {
    if (type == Stage.class || type == ModelLoader.class || type == FusionLoader.class) {
      return Optional.ofNullable(
              reference.getProperty(type == Stage.class ? Stage.ROLE : ModelLoader.KIND))
          .map(Object::toString);
    }
    return Optional.of(type.getSimpleName().toLowerCase(Locale.ROOT));
  }

  private static <S> Provided<S> offer(
      Class<S> type, Object service, String name, Provided.Origin origin) {
    ModelInfo model = new ModelInfo(service.getClass().getName(), OptionalDouble.empty());
    if (type == Stage.class || type == Fusion.class) {
      model = type == Stage.class ? ((Stage) service).model() : ((Fusion) service).model();
    }
    return new Provided<>(type, type.cast(service), name, origin, model);
  }
}
