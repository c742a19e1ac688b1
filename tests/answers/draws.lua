s={}for i=0,259 do table.insert(s,math.random(i+1),math.min(i%13+1,10))end
function v(h)t=0 a=nil for _,c in ipairs(h)do t=t+c a=a or c==1 end a=a and t<12 return a and t+10 or t end
function c(h)h[#h+1]=table.remove(s)end
P={}D={}c(P)c(D)u=v(D)
while v(P)<21 do t=v(P) io.write(table.concat(P," ")," ",t," / ",u," ",t>(a and(u>8 and 18 or 17)or u>6 and 16 or u>3 and 11 or 12)and"S"or"H","? ")if io.read()~="h"then break end c(P)end
p=v(P)if p<22 and(p<21 or#P>2)then io.write"Dealer draws"while v(D)<17 do c(D)io.write(" ",D[#D])end print()end
d=v(D)print(p>21 and"bust"or(d>21 or p>d)and"win"or p<d and"lose"or"tie")x()
