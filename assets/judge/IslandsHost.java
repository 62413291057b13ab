// The host for Java: a program that holds a solution, and runs it on each board that it is sent.
// game/judge/running/runners.py describes the requests and the replies.
// Its arguments are the class, the method, and what to pass, such as "grid,rows,columns".
package islandsjudge;  // so that no class of the solution's can hide one that is imported here

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

public class IslandsHost {
  static final long STACK_BYTES = 48L << 20;
  static final PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out));
  static final BlockingQueue<String> waiting = new LinkedBlockingQueue<>();

  // Starts the solution's thread, and passes it each request until the judge's pipe closes.
  public static void main(String[] args) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    // The solution gets an empty input, and its output goes to standard error, so that it cannot
    // disturb the requests and the replies.
    System.setIn(new ByteArrayInputStream(new byte[0]));
    // Nobody reads that output, so printf formats nothing. Formatting a whole grid at every step
    // would be mistaken for a slow search.
    System.setOut(new PrintStream(new BufferedOutputStream(System.err)) {
      @Override
      public PrintStream format(String format, Object... values) {
        write('%');  // so that it still counts towards the limit on output
        return this;
      }
    });
    Thread server = new Thread(null, () -> serve(args), "solution", STACK_BYTES);
    Runtime.getRuntime().addShutdownHook(new Thread(
        () -> reply("ended", lineOf(server.getStackTrace()), "It called System.exit()")));
    server.start();
    for (String line; (line = requests.readLine()) != null; ) waiting.put(line);
    Runtime.getRuntime().halt(0);  // the judge has gone, so nobody else will end an endless loop
  }

  // Answers each request in turn, for ever. Whatever the solution throws becomes a reply.
  static void serve(String[] args) {
    reply("ready", 0, "");
    while (true) {
      try {
        answer(args, waiting.take().split(" "));
      } catch (Throwable thrown) {
        Throwable error = thrown;
        while (error.getCause() != null) error = error.getCause();
        if (error instanceof NoSuchMethodException) {
          reply("unrunnable", 0, error.getMessage());
          continue;
        }
        int line = lineOf(error.getStackTrace());
        String said = error.getMessage() == null ? "" : ": " + error.getMessage();
        reportRefusal(error, line);
        if (error instanceof StackOverflowError) {
          // Where the stack ran out is chance. The line that fills it is not.
          StackTraceElement[] frames = error.getStackTrace();
          line = commonestLine(Arrays.copyOfRange(frames, frames.length / 2, frames.length));
          said = ": the calls go deeper than any search of this board needs";
        }
        reply("error", line,
            error.getClass().getSimpleName() + (line > 0 ? " on line " + line : "") + said);
      }
    }
  }

  // Tells the judge what the solution tried, if this error is the system's refusal of it.
  static void reportRefusal(Throwable error, int line) {
    String path = refusedPath(error);
    if (error instanceof SocketException || error instanceof UnknownHostException) {
      reply("blocked", line, "network\t\t");
    } else if (path != null) {
      reply("blocked", line, actionIn(error.getStackTrace()) + "\t\t" + path);
    }
  }

  // Returns the path to which this error denies access, or null if it is another kind of error.
  static String refusedPath(Throwable error) {
    if (error instanceof AccessDeniedException) return ((AccessDeniedException) error).getFile();
    if (!(error instanceof IOException) || error.getMessage() == null) return null;
    // Such as "notes.txt (Permission denied)", or on a Mac "notes.txt: Operation not permitted".
    String ending = "( \\(|: )(Permission denied|Operation not permitted)\\)?$";
    String path = error.getMessage().replaceFirst(ending, "");
    return path.equals(error.getMessage()) ? null : path;
  }

  // Returns "delete", "write" or "read", going by the library's methods that the solution called.
  static String actionIn(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if ("Submitted.java".equals(frame.getFileName())) break;
      String method = (frame.getClassName() + frame.getMethodName()).toLowerCase(Locale.ROOT);
      if (method.contains("delete")) return "delete";
      if (method.matches(".*(output|write|create).*")) return "write";
    }
    return "read";
  }

  // Loads the solution afresh, calls it on each board of a request, and replies about the last.
  static void answer(String[] args, String[] request) throws Exception {
    // Each request has its own loader, so that it never meets what another left in a static field.
    URL[] path = {new File("classes").toURI().toURL()};
    ClassLoader parent = ClassLoader.getSystemClassLoader().getParent();
    try (URLClassLoader loader = new URLClassLoader(path, parent)) {
      Class<?> owner = loader.loadClass(args[0]);
      List<String> wanted = Arrays.asList(args[2].split(","));
      Method entry = entryOf(owner, args[1], wanted);
      Object result = null;
      for (int at = 1; at < request.length; at++) {
        String[] rows = request[at].split("/");
        Object[] values = new Object[wanted.size()];
        for (int n = 0; n < values.length; n++) {
          values[n] = wanted.get(n).equals("rows") ? (Object) rows.length
              : wanted.get(n).equals("columns") ? (Object) rows[0].length()
              : gridOf(rows, entry.getGenericParameterTypes()[n]);
        }
        boolean isStatic = Modifier.isStatic(entry.getModifiers());
        result = entry.invoke(isStatic ? null : instanceOf(owner, values[wanted.indexOf("grid")]), values);
      }
      if (result instanceof Integer || result instanceof Long || result instanceof Short) {
        reply("answer", 0, result.toString());
      } else {
        reply("error", 0, "It returned " + result + ", which is not an integer.");
      }
    }
  }

  // Returns the method of this name that takes the wanted arguments, with a grid among them.
  static Method entryOf(Class<?> owner, String name, List<String> wanted) throws Exception {
    for (Method method : owner.getDeclaredMethods()) {
      if (!method.getName().equals(name) || method.getParameterCount() != wanted.size()) continue;
      String type = method.getGenericParameterTypes()[wanted.indexOf("grid")].getTypeName();
      if (!type.matches(".*(\\[\\]|List<).*(\\[\\]|List<).*|java.lang.String\\[\\]")) continue;
      method.setAccessible(true);
      return method;
    }
    throw new NoSuchMethodException(name + " does not take a grid such as int[][].");
  }

  // Returns a new object of a class. Its constructor may take the grid and, if the class is an
  // inner one, takes an object of the outer class first.
  static Object instanceOf(Class<?> type, Object grid) throws Exception {
    List<Object> values = new ArrayList<>();
    if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
      values.add(instanceOf(type.getEnclosingClass(), grid));
    }
    for (int tries = 0; tries < 2; tries++, values.add(grid)) {
      for (Constructor<?> maker : type.getDeclaredConstructors()) {
        Class<?>[] types = maker.getParameterTypes();
        if (types.length != values.size()) continue;
        if (tries > 0 && !types[types.length - 1].isInstance(grid)) continue;
        maker.setAccessible(true);
        return maker.newInstance(values.toArray());
      }
    }
    throw new NoSuchMethodException(
        type.getSimpleName() + " needs a constructor that takes nothing, or only the grid.");
  }

  // Returns rows such as "110" as a grid of the type that the solution takes.
  static Object gridOf(String[] rows, Type type) {
    Type rowType = elementOf(type);
    List<Object> made = new ArrayList<>();
    for (String row : rows) made.add(rowOf(row, rowType));
    return holding(made, type);
  }

  // Returns one row as a string, or as an array or a list of whatever the solution's cells are.
  static Object rowOf(String row, Type type) {
    if (type == String.class) return row;
    if (type == int[].class) {  // a quick path, since this is by far the commonest type
      int[] numbers = new int[row.length()];
      for (int c = 0; c < numbers.length; c++) numbers[c] = row.charAt(c) - '0';
      return numbers;
    }
    String cell = elementOf(type).getTypeName().toLowerCase(Locale.ROOT);
    List<Object> made = new ArrayList<>();
    for (char digit : row.toCharArray()) {
      made.add(cell.contains("char") ? (Object) digit
          : cell.contains("boolean") ? (Object) (digit == '1')
          : cell.contains("string") ? (Object) String.valueOf(digit) : (Object) (digit - '0'));
    }
    return holding(made, type);
  }

  // Returns the type of the items in an array type or a list type.
  static Type elementOf(Type type) {
    return type instanceof Class ? ((Class<?>) type).getComponentType()
        : ((ParameterizedType) type).getActualTypeArguments()[0];
  }

  // Returns the items as an array if `type` is an array type, or else as the list that they are in.
  static Object holding(List<Object> items, Type type) {
    if (!(type instanceof Class)) return items;
    Object array = Array.newInstance(((Class<?>) type).getComponentType(), items.size());
    for (int at = 0; at < items.size(); at++) Array.set(array, at, items.get(at));
    return array;
  }

  // Returns the solution's innermost line among these frames, or 0 if it has none.
  static int lineOf(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if ("Submitted.java".equals(frame.getFileName())) return frame.getLineNumber();
    }
    return 0;
  }

  // Returns the first line of the solution that has at least an eighth of these frames, or 0.
  static int commonestLine(StackTraceElement[] frames) {
    Map<Integer, Integer> counts = new TreeMap<>();
    for (StackTraceElement frame : frames) {
      counts.merge(lineOf(new StackTraceElement[] {frame}), 1, Integer::sum);
    }
    for (Map.Entry<Integer, Integer> each : counts.entrySet()) {
      if (each.getKey() > 0 && each.getValue() * 8 >= frames.length) return each.getKey();
    }
    return 0;
  }

  // Sends the judge one reply, with its text on a single line.
  static void reply(String kind, int line, String text) {
    System.out.flush();
    String said = "\nislands\t" + kind + "\t" + line + "\t" + text.replaceAll("[\r\n]", " ") + "\n";
    byte[] bytes = said.getBytes(java.nio.charset.StandardCharsets.UTF_8);
    replies.write(bytes, 0, bytes.length);
    replies.flush();
  }
}
