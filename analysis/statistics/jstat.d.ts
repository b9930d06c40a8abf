// jstat ships no types. These are the parts that we use.
declare module 'jstat' {
  const jStat: {
    gammaln(x: number): number;
    ibeta(x: number, a: number, b: number): number;
    normal: {
      cdf(x: number, mean: number, deviation: number): number;
      inv(p: number, mean: number, deviation: number): number;
    };
    studentt: {
      cdf(x: number, freedom: number): number;
      inv(p: number, freedom: number): number;
    };
  };
  export default jStat;
}
