// Runs each public method of each class whose name ends in Tests. It needs no package, and so no network.

using System.Reflection;

MethodInfo[] tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToArray();
int failures = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException failure)
    {
        failures++;
        Console.Error.WriteLine($"{test.Name} failed: {failure.InnerException}");
    }
}
Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
return failures == 0 && tests.Length > 0 ? 0 : 1;
