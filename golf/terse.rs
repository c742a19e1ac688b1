use std::io::*;fn main(){while{let(mut h,mut t@mut p@mut c,r)=([10;469],0,|x|{print!("{x}
");stdin().bytes().flatten().gt([49])});(61..).all(|n|{while c/19<=h[c]{c=rand::random_range(..469)}h[c]=c;c=408%c%10+2;print!("{t}{c}
");c+=h[t]+c/11*32;h[t]=c-c/64*42;p=h[0]|32;c=h[1]|32;t=(p/21^t+n/63<3||r((63^h[0]%(2+c)|65+48%c)/p))as _;c%59/42*p%n>42});r(c/p<<p/c)}{}}