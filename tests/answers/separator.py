from random import*
while 1:
 s=sample([*range(2,12),10,10,10]*20,40);p=s.pop();d=s.pop();print("-"*9)
 while p<21and"h"==input(f"{p}:{d} {'hit'if p<12+5*(d>6)+(d<4)else'stay'}\n"):p+=s.pop()
 b=p==21and len(s)>36
 while d<17and p<22and not b:d+=s.pop()
 print(f"{p}:{d}","<=>"[0if p>21else 2if b or d>21else(p>=d)+(p>d)])
