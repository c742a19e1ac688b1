s=([*2..11,10,10,10]*20).shuffle;p,d=s.pop 2;n=0
(p([p,d,p>(d>6?16:d>3?11:12)]);break if gets>?i;p+=s.pop;n+=1)while p<21
d+=s.pop while d<17&&p<22&&[p,n]!=[21,1]
p([p,d,p>21?-1:d>21?1:p<=>d])
