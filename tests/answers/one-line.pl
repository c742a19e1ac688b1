$|=1;@s=(2..11,10,10,10)x20;sub c{$c=splice@s,rand@s,1;print"$_[0] a","n"x($c==8||$c==11)," $c. ";$c}$p=c"You drew";$d=c"Dealer drew";$n=0;
while($p<21){print$p>($d>6?16:$d>3?11:12)?"Stay":"Hit","? ";last if<>!~/y/;$p+=c"You drew";$n++}
if($p<21||$p==21&&$n>1){$d+=c"Dealer drew"while$d<17}say$p>21?"😞":$d>21||$p>$d?"😀":$p<$d?"😞":"😐"
