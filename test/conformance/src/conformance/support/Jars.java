package conformance.support;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the engines on this JVM's class path by reflection, since their APIs differ by release. */
public final class Jars {
  private Jars() {}

  public static boolean has(String className) {
    return Jars.class.getClassLoader().getResource(className.replace('.', '/') + ".class") != null;
  }

  /** The constants of one type in all classes whose name matches, Scala objects included. */
  public static List<Object> constants(String classPattern, String typeName) {
    Class<?> type = Wait.get(() -> Class.forName(typeName));
    List<Object> constants = new ArrayList<>();
    for (String name : classNames(classPattern)) {
      try {
        Class<?> holder = Class.forName(name, false, Jars.class.getClassLoader());
        for (Field field : holder.getDeclaredFields()) {
          boolean isStatic = Modifier.isStatic(field.getModifiers());
          if (type.isAssignableFrom(field.getType()) && (isStatic || name.endsWith("$"))) {
            field.setAccessible(true);
            constants.add(field.get(isStatic ? null : holder.getField("MODULE$").get(null)));
          }
        }
      } catch (ReflectiveOperationException | LinkageError e) {
        // It needs a library that is not here. Its keys then count as absent, which shows.
        System.err.println("cannot load " + name + ": " + e);
      }
    }
    return constants;
  }

  /** Calls a method, or a static one if the target is a class, whatever its visibility. */
  public static Object call(Object target, String name, Object... arguments) {
    Class<?> start = target instanceof Class<?> type ? type : target.getClass();
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name) && accepts(method, arguments)) {
          method.setAccessible(true);
          return Wait.get(() -> method.invoke(target, arguments));
        }
      }
    }
    throw new IllegalArgumentException(start + " has no " + name + Arrays.toString(arguments));
  }

  private static boolean accepts(Method method, Object[] arguments) {
    Class<?>[] types =
        MethodType.methodType(void.class, method.getParameterTypes()).wrap().parameterArray();
    boolean fits = types.length == arguments.length;
    for (int i = 0; fits && i < types.length; i++) {
      fits = types[i].isInstance(arguments[i]);
    }
    return fits;
  }

  private static List<String> classNames(String pattern) {
    List<String> names = new ArrayList<>();
    for (String jar : System.getProperty("java.class.path").split(":")) {
      if (jar.matches(".*/(hudi|flink)-[^/]*\\.jar")) {
        Wait.get(
            () -> {
              try (ZipFile zip = new ZipFile(jar)) {
                return names.addAll(
                    zip.stream()
                        .map(ZipEntry::getName)
                        .filter(entry -> entry.endsWith(".class"))
                        .map(entry -> entry.substring(0, entry.length() - 6).replace('/', '.'))
                        .filter(Pattern.compile(pattern).asMatchPredicate())
                        .toList());
              }
            });
      }
    }
    return names;
  }
}
